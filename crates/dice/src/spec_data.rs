//! The serialised form of a [`DiceSpec`].

use serde::{Deserialize, Serialize};

use crate::spec::Kind;
use crate::{DiceError, DiceSpec, Roll};

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SpecData {
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sides: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    crooked: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    weights: Option<Vec<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcomes: Option<Vec<(Roll, f64)>>,
}

impl From<DiceSpec> for SpecData {
    fn from(spec: DiceSpec) -> Self {
        match &spec.0 {
            Kind::Listed(listed) => Self { outcomes: Some(listed.to_vec()), ..Self::default() },
            Kind::Alike { .. } => Self {
                count: Some(spec.count()),
                sides: Some(spec.sides()),
                crooked: Some(spec.is_crooked()),
                weights: spec.weights().map(<[f64]>::to_vec),
                outcomes: None,
            },
        }
    }
}

impl TryFrom<SpecData> for DiceSpec {
    type Error = DiceError;

    fn try_from(data: SpecData) -> Result<Self, DiceError> {
        let conflict = |key: &str, other: &str| {
            Err(DiceError::Conflict { key: key.to_owned(), other: other.to_owned() })
        };
        let default = Self::default();
        let count = data.count.unwrap_or(default.count());
        let sides = data.sides.unwrap_or(default.sides());
        match data {
            SpecData {
                outcomes: Some(listed),
                count: None,
                sides: None,
                crooked: None,
                weights: None,
            } => Self::from_outcomes(listed),
            SpecData { outcomes: Some(_), .. } => {
                conflict("outcomes", "count, sides, crooked or weights")
            }
            SpecData { weights: Some(_), crooked: Some(true), .. } => {
                conflict("weights", "crooked = true")
            }
            SpecData { weights: Some(weights), sides: Some(sides), .. }
                if weights.len() != sides as usize =>
            {
                conflict(&format!("{} weights", weights.len()), &format!("{sides} sides"))
            }
            SpecData { weights: Some(weights), .. } => Self::weighted(count, &weights),
            SpecData { crooked: Some(true), .. } => Self::crooked(count, sides),
            _ => Self::standard(count, sides),
        }
    }
}
