const MOST = 10;

fn capped(n) { min(n, MOST) }
