//! Terminal, SVG and PNG pictures of Snakes and Ladders boards.
