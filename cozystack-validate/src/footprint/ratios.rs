use serde::Serialize;

/// What the platform divides a limit by to get its request.
///
/// Tenants cannot read the ratios, but their quota's limit over its request gives them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AllocationRatios {
    /// The default is 10.
    pub cpu: f64,
    /// The default is 1.
    pub memory: f64,
}

impl AllocationRatios {
    /// The platform's `cpu-allocation-ratio` and `memory-allocation-ratio`.
    pub fn new(cpu: f64, memory: f64) -> Self {
        Self { cpu, memory }
    }

    pub(super) fn are_valid(self) -> bool {
        let is_valid = |ratio: f64| ratio.is_finite() && ratio > 0.0;
        is_valid(self.cpu) && is_valid(self.memory)
    }
}

impl Default for AllocationRatios {
    fn default() -> Self {
        Self::new(10.0, 1.0)
    }
}
