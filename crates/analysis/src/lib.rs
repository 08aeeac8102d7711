//! Exact analysis and fast simulation of any Ladders variant.
