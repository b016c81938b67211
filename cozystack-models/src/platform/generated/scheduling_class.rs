// Written by cozystack-codegen. Change the definitions or the overlay, not this file.

//! [`SchedulingClass`], and the types of its fields.

use super::LabelRequirement;
use crate::wire::prelude::*;

crate::platform::resource! {
    /// Placement rules for the pods of every Tenant that names it. Only an operator has access.
    ///
    /// Served by `cozystack.io/v1alpha1`, outside any namespace.
    pub struct SchedulingClass {}
    spec = SchedulingClassSpec;
    api = ("cozystack.io", "v1alpha1", "SchedulingClass", "schedulingclasses", ClusterResourceScope);
}

block! {
    /// Picks objects by their labels. An empty one picks all.
    pub struct LabelSelector {
        /// Tests that the labels must all pass.
        pub match_expressions: Field<Vec<LabelRequirement>> =
            ("matchExpressions", with_match_expressions, [LabelRequirement]),
        /// Labels that must have exactly these values.
        pub match_labels: Field<Map<String>> = ("matchLabels", with_match_labels),
    }
}

block! {
    /// Rules about the nodes that a pod runs on.
    pub struct NodeAffinity {
        /// Nodes that the scheduler favours.
        pub preferred: Field<Vec<NodePreference>> =
            ("preferredDuringSchedulingIgnoredDuringExecution", with_preferred, [NodePreference]),
        /// The only nodes that a pod may start on.
        pub required: Field<NodeSelector> =
            ("requiredDuringSchedulingIgnoredDuringExecution", with_required),
    }
}

block! {
    /// One of `spec.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution[]`.
    pub struct NodePreference {
        /// The nodes.
        ///
        /// Required.
        pub preference: Field<NodeSelectorTerm> = ("preference", with_preference),
        /// How much they are favoured, from 1 to 100.
        ///
        /// Required.
        pub weight: Field<i64> = ("weight", with_weight),
    }
}

block! {
    /// The only nodes that a pod may start on.
    pub struct NodeSelector {
        /// A node qualifies if one of these picks it.
        ///
        /// Required.
        pub node_selector_terms: Field<Vec<NodeSelectorTerm>> =
            ("nodeSelectorTerms", with_node_selector_terms, [NodeSelectorTerm]),
    }
}

block! {
    /// Picks the nodes that pass all of its tests.
    pub struct NodeSelectorTerm {
        /// Tests of a node's labels.
        pub match_expressions: Field<Vec<LabelRequirement>> =
            ("matchExpressions", with_match_expressions, [LabelRequirement]),
        /// Tests of a node's fields, such as `metadata.name`.
        pub match_fields: Field<Vec<LabelRequirement>> =
            ("matchFields", with_match_fields, [LabelRequirement]),
    }
}

block! {
    /// Rules about which other pods a pod runs near.
    pub struct PodAffinity {
        /// Rules that the scheduler follows where it can.
        pub preferred: Field<Vec<WeightedPodAffinityTerm>> =
            ("preferredDuringSchedulingIgnoredDuringExecution", with_preferred, [WeightedPodAffinityTerm]),
        /// Rules that must all hold, or the pod stays pending.
        pub required: Field<Vec<PodAffinityTerm>> =
            ("requiredDuringSchedulingIgnoredDuringExecution", with_required, [PodAffinityTerm]),
    }
}

block! {
    /// Picks other pods, and says what counts as near them.
    pub struct PodAffinityTerm {
        /// The other pods.
        pub label_selector: Field<LabelSelector> = ("labelSelector", with_label_selector),
        /// Labels in which they must equal the new pod.
        pub match_label_keys: Field<Vec<String>> =
            ("matchLabelKeys", with_match_label_keys, [String]),
        /// Labels in which they must differ from it.
        pub mismatch_label_keys: Field<Vec<String>> =
            ("mismatchLabelKeys", with_mismatch_label_keys, [String]),
        /// Picks more namespaces to look in.
        pub namespace_selector: Field<LabelSelector> =
            ("namespaceSelector", with_namespace_selector),
        /// Where to look. With neither this nor a selector, it is the pod's own namespace.
        pub namespaces: Field<Vec<String>> = ("namespaces", with_namespaces, [String]),
        /// Nodes count as near each other if they have the same value of this label.
        ///
        /// Required.
        pub topology_key: Field<String> = ("topologyKey", with_topology_key),
    }
}

block! {
    /// The rules, in the form that a pod's spec has them.
    pub struct SchedulingClassSpec {
        /// Rules about the nodes that a pod runs on.
        pub node_affinity: Field<NodeAffinity> = ("nodeAffinity", with_node_affinity),
        /// Labels that a node must have.
        pub node_selector: Field<Map<String>> = ("nodeSelector", with_node_selector),
        /// Pods to run near.
        pub pod_affinity: Field<PodAffinity> = ("podAffinity", with_pod_affinity),
        /// Pods to keep away from.
        pub pod_anti_affinity: Field<PodAffinity> = ("podAntiAffinity", with_pod_anti_affinity),
        /// How evenly pods are spread over zones or nodes.
        pub topology_spread_constraints: Field<Vec<TopologySpreadConstraint>> =
            ("topologySpreadConstraints", with_topology_spread_constraints, [TopologySpreadConstraint]),
    }
}

block! {
    /// One of `spec.topologySpreadConstraints[]`.
    pub struct TopologySpreadConstraint {
        /// The pods to count.
        pub label_selector: Field<LabelSelector> = ("labelSelector", with_label_selector),
        /// Counts only pods that equal the new one in these labels.
        pub match_label_keys: Field<Vec<String>> =
            ("matchLabelKeys", with_match_label_keys, [String]),
        /// By how many pods two domains may differ.
        ///
        /// Required.
        pub max_skew: Field<i64> = ("maxSkew", with_max_skew),
        /// With fewer domains than this, the missing ones count as empty.
        pub min_domains: Field<i64> = ("minDomains", with_min_domains),
        /// `Honor` counts only nodes that suit the pod's node rules, and `Ignore` counts all.
        pub node_affinity_policy: Field<String> = ("nodeAffinityPolicy", with_node_affinity_policy),
        /// `Honor` counts only nodes whose taints the pod tolerates, and `Ignore` counts all.
        pub node_taints_policy: Field<String> = ("nodeTaintsPolicy", with_node_taints_policy),
        /// The node label whose values are the domains.
        ///
        /// Required.
        pub topology_key: Field<String> = ("topologyKey", with_topology_key),
        /// `DoNotSchedule` leaves a pod pending that would break the rule, and `ScheduleAnyway`
        /// starts it.
        ///
        /// Required.
        pub when_unsatisfiable: Field<String> = ("whenUnsatisfiable", with_when_unsatisfiable),
    }
}

block! {
    /// A rule about other pods, and how much it counts.
    pub struct WeightedPodAffinityTerm {
        /// The rule.
        ///
        /// Required.
        pub pod_affinity_term: Field<PodAffinityTerm> = ("podAffinityTerm", with_pod_affinity_term),
        /// How much it counts, from 1 to 100.
        ///
        /// Required.
        pub weight: Field<i64> = ("weight", with_weight),
    }
}
