//! The types that tell the five [`Moment`](crate::Moment)s apart. Only code that serves several
//! moments at once needs to name them.

/// See [`AtThrow`](crate::AtThrow).
#[derive(Debug)]
pub enum Throw {}

/// See [`AtVoid`](crate::AtVoid).
#[derive(Debug)]
pub enum Void {}

/// See [`AtRoll`](crate::AtRoll).
#[derive(Debug)]
pub enum Roll {}

/// See [`AtArrive`](crate::AtArrive).
#[derive(Debug)]
pub enum Arrive {}

/// See [`AtRest`](crate::AtRest).
#[derive(Debug)]
pub enum Rest {}

/// The moments after the throw.
#[diagnostic::on_unimplemented(
    message = "the dice have not been thrown at this moment",
    note = "use `on_roll`, or a later hook"
)]
pub trait HasRoll: sealed::Sealed {}

/// The moments of a roll that stands.
#[diagnostic::on_unimplemented(
    message = "no roll stands at this moment",
    note = "use `on_roll`, `on_arrive` or `on_rest`"
)]
pub trait HasSteps: HasRoll {}

/// The moments of a pawn that has landed.
#[diagnostic::on_unimplemented(
    message = "the pawn has not landed at this moment",
    note = "use `on_arrive` or `on_rest`"
)]
pub trait HasLanded: HasSteps {}

mod sealed {
    pub trait Sealed {}

    impl Sealed for super::Void {}
    impl Sealed for super::Roll {}
    impl Sealed for super::Arrive {}
    impl Sealed for super::Rest {}
}

impl HasRoll for Void {}
impl HasRoll for Roll {}
impl HasRoll for Arrive {}
impl HasRoll for Rest {}

impl HasSteps for Roll {}
impl HasSteps for Arrive {}
impl HasSteps for Rest {}

impl HasLanded for Arrive {}
impl HasLanded for Rest {}
