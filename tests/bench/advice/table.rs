// build: rustc -O
// fixed: rustc -O --cfg fixed
// advice: table of fixed size
use std::hint::black_box;

#[cfg(fixed)]
type Table = [u32; 256];
#[cfg(not(fixed))]
type Table = [u32];

#[inline(never)]
fn weigh(text: &[u8], weights: &Table) -> u32 {
    let mut sum = 0;
    for i in 0..text.len() {
        sum += weights[text[i] as usize];
    }
    sum
}

fn main() {
    let text: Vec<u8> = (0..2048).map(|i| (i * 7) as u8).collect();
    let weights: [u32; 256] = std::array::from_fn(|i| i as u32 % 13);
    let weights: &Table = &weights;
    let total: u64 = (0..80_000).map(|_| weigh(black_box(&text), black_box(weights)) as u64).sum();
    println!("{total}");
}
