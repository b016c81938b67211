//! Every application in reach, across kinds and tenants.
