// build: rustc -O
// fixed: rustc -O --cfg fixed
// advice: slice to the loop
use std::hint::black_box;

#[inline(never)]
fn add_to_row(rows: &mut [Vec<u32>], y: usize, values: &[u32], width: usize) {
    #[cfg(fixed)]
    {
        let (row, values) = (&mut rows[y][..width], &values[..width]);
        for x in 0..width {
            row[x] += values[x];
        }
    }
    #[cfg(not(fixed))]
    for x in 0..width {
        rows[y][x] += values[x];
    }
}

fn main() {
    let mut rows = vec![vec![0; 2048]; 2];
    let values: Vec<u32> = (0..2048).collect();
    for round in 0..90_000 {
        add_to_row(black_box(&mut rows), round % 2, black_box(&values), black_box(2048));
    }
    println!("{}", rows[1][99]);
}
