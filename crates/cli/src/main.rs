//! The ladders command: play, check, analyse, generate, print and serve Snakes and Ladders.

fn main() {}
