kind: SchedulingClass
doc: Placement rules for the pods of every Tenant that names it. Only an operator has access.
types:
  NodeSelectorTerm:
    doc: Picks the nodes that pass all of its tests.
    fields:
      matchExpressions:
        doc: Tests of a node's labels.
        type: LabelRequirement
      matchFields:
        doc: Tests of a node's fields, such as `metadata.name`.
        type: LabelRequirement
  LabelSelector:
    doc: Picks objects by their labels. An empty one picks all.
    fields:
      matchExpressions:
        doc: Tests that the labels must all pass.
        type: LabelRequirement
      matchLabels: Labels that must have exactly these values.
  PodAffinity:
    doc: Rules about which other pods a pod runs near.
    fields:
      preferredDuringSchedulingIgnoredDuringExecution:
        doc: Rules that the scheduler follows where it can.
        name: preferred
        type: WeightedPodAffinityTerm
      requiredDuringSchedulingIgnoredDuringExecution:
        doc: Rules that must all hold, or the pod stays pending.
        name: required
        type: PodAffinityTerm
  WeightedPodAffinityTerm:
    doc: A rule about other pods, and how much it counts.
    fields:
      podAffinityTerm:
        doc: The rule.
        type: PodAffinityTerm
      weight: How much it counts, from 1 to 100.
  PodAffinityTerm:
    doc: Picks other pods, and says what counts as near them.
    fields:
      labelSelector:
        doc: The other pods.
        type: LabelSelector
      matchLabelKeys: Labels in which they must equal the new pod.
      mismatchLabelKeys: Labels in which they must differ from it.
      namespaceSelector:
        doc: Picks more namespaces to look in.
        type: LabelSelector
      namespaces: Where to look. With neither this nor a selector, it is the pod's own namespace.
      topologyKey: Nodes count as near each other if they have the same value of this label.
fields:
  spec: The rules, in the form that a pod's spec has them.
  spec.nodeAffinity: Rules about the nodes that a pod runs on.
  spec.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution:
    doc: Nodes that the scheduler favours.
    name: preferred
    type: NodePreference
  spec.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution[].preference:
    doc: The nodes.
    type: NodeSelectorTerm
  spec.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution[].weight: How much they are favoured, from 1 to 100.
  spec.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution:
    doc: The only nodes that a pod may start on.
    name: required
    type: NodeSelector
  spec.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms:
    doc: A node qualifies if one of these picks it.
    type: NodeSelectorTerm
  spec.nodeSelector: Labels that a node must have.
  spec.podAffinity:
    doc: Pods to run near.
    type: PodAffinity
  spec.podAntiAffinity:
    doc: Pods to keep away from.
    type: PodAffinity
  spec.topologySpreadConstraints:
    doc: How evenly pods are spread over zones or nodes.
    type: TopologySpreadConstraint
  spec.topologySpreadConstraints[].labelSelector:
    doc: The pods to count.
    type: LabelSelector
  spec.topologySpreadConstraints[].matchLabelKeys: Counts only pods that equal the new one in these labels.
  spec.topologySpreadConstraints[].maxSkew: By how many pods two domains may differ.
  spec.topologySpreadConstraints[].minDomains: With fewer domains than this, the missing ones count as empty.
  spec.topologySpreadConstraints[].nodeAffinityPolicy: '`Honor` counts only nodes that suit the pod''s node rules, and `Ignore` counts all.'
  spec.topologySpreadConstraints[].nodeTaintsPolicy: '`Honor` counts only nodes whose taints the pod tolerates, and `Ignore` counts all.'
  spec.topologySpreadConstraints[].topologyKey: The node label whose values are the domains.
  spec.topologySpreadConstraints[].whenUnsatisfiable: '`DoNotSchedule` leaves a pod pending that would break the rule, and `ScheduleAnyway` starts it.'
