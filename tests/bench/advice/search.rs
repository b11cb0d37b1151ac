// build: rustc -O
// fixed: rustc -O --cfg fixed
// advice: chunks(64)
use std::hint::black_box;

#[cfg(fixed)]
#[inline(never)]
fn find(ids: &[u32], x: u32) -> Option<usize> {
    let has_it = |chunk: &[u32]| chunk.iter().fold(false, |found, v| found | (*v == x));
    let start = ids.chunks(64).position(has_it)? * 64;
    Some(start + ids[start..].iter().position(|v| *v == x)?)
}

#[cfg(not(fixed))]
#[inline(never)]
fn find(ids: &[u32], x: u32) -> Option<usize> {
    for (i, id) in ids.iter().enumerate() {
        if *id == x {
            return Some(i);
        }
    }
    None
}

fn main() {
    let ids: Vec<u32> = (0..2048).map(|i| i * 7).collect();
    let total: usize = (0..200_000).filter_map(|i| find(black_box(&ids), ids[i * 769 % 2048])).sum();
    println!("{total}");
}
