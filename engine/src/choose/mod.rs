//! Choosing one of many: the one priority and weight draw, and the index that keeps the many few.

mod lottery;
mod pool;
mod sieve;

pub use lottery::{Lot, Lottery};
pub use pool::{Asking, Pool};
pub use sieve::Sieves;
