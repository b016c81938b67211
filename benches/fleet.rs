//! The fleet on the simulator.

fn main() {}
