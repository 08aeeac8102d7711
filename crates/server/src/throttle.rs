//! Limits on what one address does, and on what it holds open.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use crate::limits::Rate;
use crate::problem::Problem;

/// Whom a limit counts against. It is nobody when limits by address are off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Client(Option<IpAddr>);

impl Client {
    pub(crate) const UNLIMITED: Self = Self(None);

    /// An IPv6 host picks its own last 64 bits, so they do not count.
    pub(crate) fn at(address: IpAddr) -> Self {
        Self(Some(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        }))
    }
}

pub(crate) struct Throttle {
    limiter: DefaultKeyedRateLimiter<IpAddr>,
    refusal: String,
}

impl Throttle {
    pub(crate) fn new(what: &str, Rate { per_second, burst }: Rate) -> Self {
        let positive = |number| NonZeroU32::new(number).expect("a rate is positive");
        let quota = Quota::per_second(positive(per_second)).allow_burst(positive(burst));
        let refusal = format!("an address may make {per_second} {what} a second, after {burst}");
        Self { limiter: RateLimiter::keyed(quota), refusal }
    }

    pub(crate) fn check(&self, client: Client) -> Result<(), Problem> {
        match client.0.map(|address| self.limiter.check_key(&address)) {
            Some(Err(_)) => Err(Problem::too_many("rate_limited", &self.refusal)),
            _ => Ok(()),
        }
    }

    /// Forgets the addresses that have their whole burst again.
    pub(crate) fn forget_idle(&self) {
        self.limiter.retain_recent();
        self.limiter.shrink_to_fit();
    }
}

/// Counts things that are held open, such as connections.
pub(crate) struct Places {
    in_all: usize,
    per_client: usize,
    taken: Mutex<Taken>,
}

#[derive(Default)]
struct Taken {
    in_all: usize,
    by_client: HashMap<Client, usize>,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Full {
    InAll,
    ForClient,
}

/// Dropping it frees the place.
pub(crate) struct Place(Arc<Places>, Client);

impl Places {
    pub(crate) fn new(in_all: usize, per_client: usize) -> Arc<Self> {
        Arc::new(Self { in_all, per_client, taken: Mutex::default() })
    }

    pub(crate) fn take(self: &Arc<Self>, client: Client) -> Result<Place, Full> {
        let mut taken = self.taken();
        if taken.in_all >= self.in_all {
            return Err(Full::InAll);
        }
        let held = taken.by_client.entry(client).or_default();
        if client != Client::UNLIMITED && *held >= self.per_client {
            return Err(Full::ForClient);
        }
        *held += 1;
        taken.in_all += 1;
        Ok(Place(Arc::clone(self), client))
    }

    pub(crate) fn in_use(&self) -> usize {
        self.taken().in_all
    }

    fn taken(&self) -> MutexGuard<'_, Taken> {
        self.taken.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut taken = self.0.taken();
        taken.in_all -= 1;
        if let Some(held @ 2..) = taken.by_client.remove(&self.1) {
            taken.by_client.insert(self.1, held - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn client(address: &str) -> Client {
        Client::at(address.parse().unwrap())
    }

    #[test]
    fn one_ipv6_network_is_one_client() {
        assert_eq!(client("2001:db8::1"), client("2001:db8::ffff:2"));
        assert_ne!(client("2001:db8::1"), client("2001:db8:0:1::1"));
        assert_eq!(client("::ffff:192.0.2.1"), client("192.0.2.1"));
        assert_ne!(client("::ffff:192.0.2.1"), client("::ffff:192.0.2.2"));
    }

    #[test]
    fn places_are_limited_by_client_and_in_all_until_they_are_freed() {
        let (places, first, second) = (Places::new(3, 2), client("192.0.2.1"), client("192.0.2.2"));
        let mut held = vec![places.take(first).unwrap(), places.take(first).unwrap()];
        assert_eq!(places.take(first).err(), Some(Full::ForClient));
        held.push(places.take(second).unwrap());
        assert_eq!(places.take(second).err(), Some(Full::InAll));

        held.clear();
        assert!(places.taken().by_client.is_empty());
        held.extend((0..3).map(|_| places.take(Client::UNLIMITED).unwrap()));
        assert_eq!(places.in_use(), 3);
    }
}
