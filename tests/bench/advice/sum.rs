// build: rustc -O
// fixed: rustc -O --cfg fixed
// advice: keep eight sums
use std::hint::black_box;

#[cfg(fixed)]
#[inline(never)]
fn energy(samples: &[f32]) -> f32 {
    let mut sums = [0.0; 8];
    let chunks = samples.chunks_exact(8);
    let rest: f32 = chunks.remainder().iter().map(|sample| sample * sample).sum();
    for chunk in chunks {
        for lane in 0..8 {
            sums[lane] += chunk[lane] * chunk[lane];
        }
    }
    sums.iter().sum::<f32>() + rest
}

#[cfg(not(fixed))]
#[inline(never)]
fn energy(samples: &[f32]) -> f32 {
    let mut sum = 0.0;
    for sample in samples {
        sum += sample * sample;
    }
    sum
}

fn main() {
    let samples: Vec<f32> = (0..2048).map(|i| (i % 16) as f32).collect();
    let mut total = 0;
    for _ in 0..50_000 {
        total += energy(black_box(&samples)) as u64;
    }
    println!("{total}");
}
