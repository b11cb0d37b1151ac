// build: rustc -O
// fixed: rustc -O --cfg fixed
// advice: #[inline(always)], so that the loop has no call
// build: rustc -O
// fixed: rustc -O --cfg fixed
// advice: If the call is hot, mark
// filter: message~noise
use std::hint::black_box;

fn scramble(mut h: u32) -> u32 {
    h = h.wrapping_add(h << 10);
    h ^= h >> 6;
    h = h.wrapping_add(h << 3);
    h ^= h >> 11;
    h.wrapping_add(h << 15)
}

fn corner(x: u32, y: u32) -> f32 {
    (scramble(scramble(x).wrapping_add(y)) >> 16) as f32 / 65536.0
}

fn blend(a: f32, b: f32, fraction: u32) -> f32 {
    let t = fraction as f32 / 256.0;
    a + (b - a) * t * t * (3.0 - 2.0 * t)
}

#[cfg_attr(fixed, inline(always))]
fn noise(x: u32, y: u32) -> f32 {
    let (left, top) = (x >> 8, y >> 8);
    let upper = blend(corner(left, top), corner(left + 1, top), x & 255);
    let lower = blend(corner(left, top + 1), corner(left + 1, top + 1), x & 255);
    blend(upper, lower, y & 255)
}

#[inline(never)]
fn terrain(out: &mut [f32; 2048], xs: &[u32; 2048], y: u32) {
    for i in 0..2048 {
        out[i] = noise(xs[i], y);
    }
}

fn main() {
    let xs = std::array::from_fn(|i| i as u32 * 37);
    let mut heights = [0.0; 2048];
    for y in 0..4000 {
        terrain(black_box(&mut heights), black_box(&xs), y);
    }
    println!("{} {}", heights[99], noise(black_box(5), black_box(7)));
}
