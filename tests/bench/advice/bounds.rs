// build: rustc -O
// fixed: rustc -O --cfg fixed
// advice: slice to the loop
use std::hint::black_box;

#[inline(never)]
fn distance(a: &[u8], b: &[u8], start: usize, end: usize) -> u32 {
    let mut sum = 0;
    #[cfg(fixed)]
    let (a, b) = (&a[..end], &b[..end]);
    for i in start..end {
        sum += a[i].abs_diff(b[i]) as u32;
    }
    sum
}

fn main() {
    let a: Vec<u8> = (0..2048).map(|i| (i * 7) as u8).collect();
    let b: Vec<u8> = (0..2048).map(|i| (i * 13) as u8).collect();
    let mut total = 0;
    for _ in 0..60_000 {
        total += distance(black_box(&a), black_box(&b), black_box(1), black_box(2000)) as u64;
    }
    println!("{total}");
}
