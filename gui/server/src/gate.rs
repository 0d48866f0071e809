//! The limits on connections and on new games, in all and for each address.

use std::collections::HashMap;
use std::io;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::http::HeaderMap;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use sower_remote::Refusal;

use crate::cli::Cli;

/// For the database, the listener and the page's files.
const RESERVED_FILES: u64 = 64;
/// Beyond this many addresses, those that have started no game for a while are forgotten.
const REMEMBERED_ADDRESSES: usize = 10_000;

pub(crate) struct Gate {
    proxies: Vec<IpAddr>,
    most_connections: usize,
    most_of_one_address: u32,
    open: Mutex<Open>,
    new_games: DefaultKeyedRateLimiter<IpAddr>,
}

#[derive(Default)]
struct Open {
    all: usize,
    by_address: HashMap<IpAddr, u32>,
}

/// One open connection. It counts for as long as this lives.
pub(crate) struct Pass {
    gate: Arc<Gate>,
    /// A proxy has none of its own: it speaks for many.
    address: Option<IpAddr>,
    /// For a forwarded client, the proxy's connection that carries it.
    carrier: Option<Arc<Pass>>,
}

impl Gate {
    pub(crate) fn new(cli: &Cli) -> io::Result<Arc<Self>> {
        Ok(Arc::new(Self {
            proxies: cli.proxy.iter().map(IpAddr::to_canonical).collect(),
            most_connections: rlimit::increase_nofile_limit(u64::MAX)?.saturating_sub(RESERVED_FILES) as usize,
            most_of_one_address: cli.connections_per_address.get(),
            open: Mutex::default(),
            new_games: RateLimiter::keyed(Quota::per_hour(cli.games_per_address)),
        }))
    }

    pub(crate) fn connections(&self) -> usize {
        self.open().all
    }

    pub(crate) fn admit(self: &Arc<Self>, peer: IpAddr) -> Result<Pass, Refusal> {
        self.count(Some(peer).filter(|&peer| !self.is_proxy(peer)), None)
    }

    fn count(self: &Arc<Self>, address: Option<IpAddr>, carrier: Option<Arc<Pass>>) -> Result<Pass, Refusal> {
        let (mut open, address) = (self.open(), address.map(subscriber));
        if carrier.is_none() && open.all >= self.most_connections {
            return Err(Refusal::Full);
        }
        if let Some(address) = address {
            let count = open.by_address.entry(address).or_default();
            *count = Some(*count + 1)
                .filter(|&count| count <= self.most_of_one_address)
                .ok_or(Refusal::TooManyConnections)?;
        }
        open.all += usize::from(carrier.is_none());
        Ok(Pass { gate: Arc::clone(self), address, carrier })
    }

    fn is_proxy(&self, address: IpAddr) -> bool {
        self.proxies.contains(&address.to_canonical())
    }

    fn open(&self) -> MutexGuard<'_, Open> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One home has a whole /64 of IPv6.
fn subscriber(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address @ IpAddr::V4(_) => address,
    }
}

impl Pass {
    /// The pass of the client that has sent `headers` on this connection.
    pub(crate) fn of_client(self: Arc<Self>, headers: &HeaderMap) -> Result<Self, Refusal> {
        let lists = headers.get_all("x-forwarded-for").iter().map(|list| list.to_str().unwrap_or_default());
        // Each proxy adds to the end, and a client may have written anything before that.
        let mut hops = lists.flat_map(|list| list.split(',')).rev().map_while(|hop| hop.trim().parse().ok());
        let forwarded = hops.find(|&hop| !self.gate.is_proxy(hop)).filter(|_| self.address.is_none());
        Arc::clone(&self.gate).count(forwarded, Some(self))
    }

    /// A server that is nearly full starts no game, so that there is room for the players of the others to come back.
    pub(crate) fn check_new_game(&self) -> Result<(), Refusal> {
        let Gate { new_games, most_connections, .. } = &*self.gate;
        if self.gate.connections() > most_connections / 10 * 9 {
            return Err(Refusal::Full);
        }
        if new_games.len() > REMEMBERED_ADDRESSES {
            new_games.retain_recent();
        }
        let address = self.address.or(self.carrier.as_ref().and_then(|carrier| carrier.address));
        new_games.check_key(&address.unwrap_or(Ipv6Addr::UNSPECIFIED.into())).map_err(|_| Refusal::TooManyGames)
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        let mut open = self.gate.open();
        open.all -= usize::from(self.carrier.is_none());
        if let Some(address) = self.address
            && let Some(count @ 2..) = open.by_address.remove(&address)
        {
            open.by_address.insert(address, count - 1);
        }
    }
}
