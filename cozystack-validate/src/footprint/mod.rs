//! What an application asks of the platform: CPU, memory, storage and load balancers.
