//! A client library for Cozystack.
