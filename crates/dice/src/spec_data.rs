//! The serialised form of a [`DiceSpec`].

use serde::{Deserialize, Serialize};

use crate::roll::checked_face;
use crate::spec::{Die, Kind};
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
    #[serde(skip_serializing_if = "Option::is_none")]
    faces: Option<Faces>,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a number of sides, or a list of whole numbers")]
enum Faces {
    Sides(u32),
    Listed(Vec<i64>),
}

impl From<DiceSpec> for SpecData {
    fn from(spec: DiceSpec) -> Self {
        match &spec.0 {
            Kind::Listed(listed) => Self { outcomes: Some(listed.to_vec()), ..Self::default() },
            Kind::Alike { die: Die::Faces(faces), .. } => Self {
                count: Some(spec.count()),
                faces: Some(Faces::Listed(faces.iter().copied().map(i64::from).collect())),
                ..Self::default()
            },
            Kind::Alike { .. } => Self {
                count: Some(spec.count()),
                sides: Some(spec.sides()),
                crooked: Some(spec.is_crooked()),
                weights: spec.weights().map(<[f64]>::to_vec),
                ..Self::default()
            },
        }
    }
}

impl TryFrom<SpecData> for DiceSpec {
    type Error = DiceError;

    fn try_from(mut data: SpecData) -> Result<Self, DiceError> {
        let conflict = |key: &str, other: &str| {
            Err(DiceError::Conflict { key: key.to_owned(), other: other.to_owned() })
        };
        if let Some(Faces::Sides(sides)) = data.faces.take_if(|f| matches!(f, Faces::Sides(_)))
            && data.sides.replace(sides).is_some_and(|other| other != sides)
        {
            return conflict("faces", "sides");
        }
        let default = Self::default();
        let count = data.count.unwrap_or(default.count());
        let sides = data.sides.unwrap_or(default.sides());
        match data {
            SpecData {
                faces: Some(Faces::Listed(faces)),
                sides: None,
                crooked: None | Some(false),
                weights: None,
                outcomes: None,
                ..
            } => {
                let faces: Result<Vec<u8>, _> = faces.into_iter().map(checked_face).collect();
                Self::with_faces(count, &faces?)
            }
            SpecData { faces: Some(_), .. } => {
                conflict("a list of faces", "sides, crooked, weights or outcomes")
            }
            SpecData {
                outcomes: Some(listed),
                count: None,
                sides: None,
                crooked: None,
                weights: None,
                ..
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
