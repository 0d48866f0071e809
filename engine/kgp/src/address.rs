use std::fmt;
use std::str::FromStr;

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_while1};
use nom::character::complete::{char, u16};
use nom::combinator::{opt, recognize, success, value, verify};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};
use sower_protocol::whole;

/// Where a server listens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Address {
    pub(crate) scheme: Scheme,
    /// An IPv6 address stands here without its brackets.
    pub(crate) host: String,
    pub(crate) port: u16,
    /// This is empty, or begins with a slash.
    pub(crate) path: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scheme {
    Tcp,
    WebSocket,
    SecureWebSocket,
}

impl Scheme {
    const fn prefix(self) -> &'static str {
        match self {
            Self::Tcp => "",
            Self::WebSocket => "ws://",
            Self::SecureWebSocket => "wss://",
        }
    }

    const fn default_port(self) -> u16 {
        match self {
            Self::Tcp => 2671,
            Self::WebSocket => 80,
            Self::SecureWebSocket => 443,
        }
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum AddressError {
    #[error("an address is HOST[:PORT], ws://HOST[:PORT]/PATH or wss://HOST[:PORT]/PATH, with a port from 1 to 65535")]
    Malformed,
    #[error("no server given: name one, as in `sower-kgp localhost:2671`, or set KGP_HOST and KGP_PORT")]
    Missing,
    #[error("KGP_HOST is {0:?}, which is neither a host nor an address")]
    Host(String),
    #[error("KGP_PORT is {0:?}, and a port is a number from 1 to 65535")]
    Port(String),
}

impl Address {
    /// Reads the values of `KGP_HOST` and `KGP_PORT`. The host may be a whole address, and a port in that wins.
    pub(crate) fn from_variables(host: Option<&str>, port: Option<&str>) -> Result<Self, AddressError> {
        let host = host.ok_or(AddressError::Missing)?;
        let port = port
            .map(|text| whole(port_number, text.trim()).ok_or_else(|| AddressError::Port(text.to_owned())))
            .transpose()?;
        let bracketed = host.parse::<std::net::Ipv6Addr>().map(|ip| format!("[{ip}]"));
        Self::parse(bracketed.as_deref().unwrap_or(host), port).ok_or_else(|| AddressError::Host(host.to_owned()))
    }

    fn parse(text: &str, usual_port: Option<u16>) -> Option<Self> {
        let path = recognize(opt((tag("/"), opt(take_while1(|c: char| c.is_ascii_graphic())))));
        let (scheme, host, port, path) =
            whole((scheme, host, opt(preceded(char(':'), port_number)), path), text.trim())?;
        let port = port.or(usual_port).unwrap_or(scheme.default_port());
        (scheme != Scheme::Tcp || path.is_empty()).then(|| Self { scheme, host: host.into(), port, path: path.into() })
    }
}

fn scheme(text: &str) -> IResult<&str, Scheme> {
    let named = |scheme: Scheme| value(scheme, tag_no_case(scheme.prefix()));
    alt((named(Scheme::WebSocket), named(Scheme::SecureWebSocket), success(Scheme::Tcp))).parse(text)
}

fn host(text: &str) -> IResult<&str, &str> {
    let ipv6 = delimited(char('['), take_while1(|c: char| c.is_ascii_hexdigit() || ":.".contains(c)), char(']'));
    alt((ipv6, take_while1(|c: char| c.is_ascii_alphanumeric() || "-._".contains(c)))).parse(text)
}

fn port_number(text: &str) -> IResult<&str, u16> {
    verify(u16, |&port| port > 0).parse(text)
}

impl FromStr for Address {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        Self::parse(text, None).ok_or(AddressError::Malformed)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { scheme, host, port, path } = self;
        let (open, close) = if host.contains(':') { ("[", "]") } else { ("", "") };
        write!(f, "{}{open}{host}{close}", scheme.prefix())?;
        // This is also the URL of the handshake, and some proxies know a host only without its usual port.
        if *scheme == Scheme::Tcp || *port != scheme.default_port() {
            write!(f, ":{port}")?;
        }
        f.write_str(path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_scheme_has_its_usual_port() {
        for (text, port, printed) in [
            ("example.org", 2671, "example.org:2671"),
            ("[::1]:7", 7, "[::1]:7"),
            ("WS://example.org", 80, "ws://example.org"),
            ("ws://localhost:8080/socket", 8080, "ws://localhost:8080/socket"),
            ("wss://example.org/socket?a=1", 443, "wss://example.org/socket?a=1"),
        ] {
            let address: Address = text.parse().unwrap();
            assert_eq!((address.port, address.to_string().as_str()), (port, printed));
        }
    }

    #[test]
    fn malformed_addresses_are_refused() {
        for text in ["", ":1", "a:0", "a:65536", "a:b", "a:1/path", "http://a", "ws://", "ws://u:p@a/", "ws://a/b c"] {
            assert_eq!(text.parse::<Address>(), Err(AddressError::Malformed), "{text}");
        }
    }

    #[test]
    fn the_variables_give_a_host_and_a_port() {
        let printed = |host, port| Address::from_variables(host, port).map(|address| address.to_string());
        assert_eq!(printed(Some("a"), Some("5")), Ok("a:5".into()));
        assert_eq!(printed(Some("a"), None), Ok("a:2671".into()));
        assert_eq!(printed(Some("::1"), Some("5")), Ok("[::1]:5".into()));
        assert_eq!(printed(Some("ws://a:9/socket"), Some("5")), Ok("ws://a:9/socket".into()));
        assert_eq!(printed(None, Some("5")), Err(AddressError::Missing));
        assert_eq!(printed(Some("a"), Some("five")), Err(AddressError::Port("five".into())));
    }
}
