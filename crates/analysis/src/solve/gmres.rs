//! One cycle of GMRES (Saad and Schultz), with Givens rotations.

use crate::error::Result;
use crate::limits::Budget;

/// Approaches the `y` for which `y = constant + apply(y)`, until the residual has fallen to the
/// share `tolerance` of what it was. The caller checks the result.
pub(super) fn fixed_point(
    constant: &[f64],
    tolerance: f64,
    mut apply: impl FnMut(&[f64], &mut Budget) -> Result<Vec<f64>>,
    budget: &mut Budget,
) -> Result<Vec<f64>> {
    let size = constant.len();
    let longest_cycle = (20_000_000 / size.max(1)).clamp(10, 200);
    let scale = dot(constant, constant).sqrt();
    let mut basis: Vec<Vec<f64>> = Vec::new();
    let mut triangle: Vec<Vec<f64>> = Vec::new();
    let mut rotations: Vec<(f64, f64)> = Vec::new();
    let mut projected = Vec::new();
    let (mut next, mut length, mut residual) = (constant.to_vec(), scale, scale);
    while residual.abs() > tolerance * scale && basis.len() < longest_cycle {
        budget.spend(size * (basis.len() + 2))?;
        let direction: Vec<f64> = next.iter().map(|entry| entry / length).collect();
        next = apply(&direction, budget)?;
        next.iter_mut().zip(&direction).for_each(|(entry, own)| *entry = own - *entry);
        basis.push(direction);

        let remove = |direction: &Vec<f64>| {
            let overlap = dot(&next, direction);
            add_scaled(&mut next, -overlap, direction);
            overlap
        };
        let mut column: Vec<f64> = basis.iter().map(remove).collect();
        length = dot(&next, &next).sqrt();
        for (row, &(cos, sin)) in rotations.iter().enumerate() {
            let (upper, lower) = (column[row], column[row + 1]);
            (column[row], column[row + 1]) = (cos * upper + sin * lower, cos * lower - sin * upper);
        }
        let diagonal = &mut column[rotations.len()];
        let radius = diagonal.hypot(length);
        let (cos, sin) = (*diagonal / radius, length / radius);
        *diagonal = radius;
        rotations.push((cos, sin));
        triangle.push(column);
        projected.push(cos * residual);
        residual *= -sin;
    }
    let mut solution = vec![0.0; size];
    for (row, (column, direction)) in triangle.iter().zip(&basis).enumerate().rev() {
        let weight = projected[row] / column[row];
        add_scaled(&mut projected[..row], -weight, column);
        add_scaled(&mut solution, weight, direction);
    }
    Ok(solution)
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    // Separate sums let the additions overlap.
    let mut sums = [0.0; 8];
    let ((left, left_rest), (right, right_rest)) = (left.as_chunks::<8>(), right.as_chunks::<8>());
    for (left, right) in left.iter().zip(right) {
        (0..8).for_each(|lane| sums[lane] += left[lane] * right[lane]);
    }
    left_rest.iter().zip(right_rest).map(|(a, b)| a * b).chain(sums).sum()
}

pub(super) fn add_scaled(sum: &mut [f64], factor: f64, other: &[f64]) {
    sum.iter_mut().zip(other).for_each(|(entry, other)| *entry += factor * other);
}
