//! Generates Snakes and Ladders boards to a target length.
