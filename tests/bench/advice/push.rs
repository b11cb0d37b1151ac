// build: rustc -O
// fixed: rustc -O --cfg fixed
// advice: extend()
use std::hint::black_box;

#[inline(never)]
fn amplify(samples: &[i32]) -> Vec<i32> {
    let mut out = Vec::with_capacity(samples.len());
    #[cfg(fixed)]
    out.extend(samples.iter().map(|sample| sample * 3 + 1));
    #[cfg(not(fixed))]
    for sample in samples {
        out.push(sample * 3 + 1);
    }
    out
}

fn main() {
    let samples: Vec<i32> = (0..2048).collect();
    let total: i64 = (0..60_000).map(|round| amplify(black_box(&samples))[round % 2048] as i64).sum();
    println!("{total}");
}
