//! What stands before the `#` of a link.

/// A link with no page to lead to begins so. The desktop gives such a link to the window.
pub(super) const OWN_SCHEME: &str = "sower:";
const MOST_BYTES: usize = 300;

/// The link in a pasted message. A record may quote one, and is still a record.
pub fn find(text: &str) -> Option<&str> {
    let start = ["https://", "http://", OWN_SCHEME].into_iter().filter_map(|scheme| text.find(scheme)).min()?;
    let link = text[start..].split_whitespace().next()?;
    (link.contains('#') && !text[..start].contains(['{', '"'])).then_some(link)
}

/// The address of a page or a server, from a link or as someone typed it. It always has one spelling, since a player's
/// secret depends on it.
pub fn address_of(typed: &str) -> Option<String> {
    let typed = typed.trim().split(['#', '?']).next()?;
    let (scheme, rest) = typed.split_once("://").unwrap_or(("", typed));
    let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
    let (host, path) = (host.to_ascii_lowercase(), path.trim_end_matches("index.html"));
    let scheme = match scheme.to_ascii_lowercase().as_str() {
        "http" => "http",
        // A server that is named with a port is one with no proxy before it.
        "" if host.contains(':') => "http",
        "https" | "" => "https",
        _ => return None,
    };
    let is_host = host.ends_with(|c: char| c.is_ascii_alphanumeric() || c == ']')
        && host.chars().all(|c| c.is_ascii_alphanumeric() || "-._:[]".contains(c));
    let is_plain = typed.len() <= MOST_BYTES && path.chars().all(|c| c.is_ascii_graphic());
    let slash =
        if path.rsplit('/').next().is_some_and(|last| !last.is_empty() && !last.contains('.')) { "/" } else { "" };
    (is_host && is_plain).then(|| format!("{scheme}://{host}/{path}{slash}"))
}

/// Whether a link leads to the machine that it is opened on.
pub fn is_local(link: &str) -> bool {
    link.split_once("://")
        .is_some_and(|(_, rest)| ["127.", "localhost", "[::1]"].iter().any(|host| rest.starts_with(host)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_has_one_spelling() {
        for (typed, address) in [
            (" Example.org ", Some("https://example.org/")),
            ("192.168.1.5:8000", Some("http://192.168.1.5:8000/")),
            ("HTTPS://example.org/games/sower?from=chat#live=1", Some("https://example.org/games/sower/")),
            ("http://[::1]:80/index.html", Some("http://[::1]:80/")),
            ("https://example.org/sower.html", Some("https://example.org/sower.html")),
            ("https://friend@example.org/", None),
            ("file:///etc", None),
            ("example.org/a\r\nb", None),
            ("sower:", None),
            ("", None),
        ] {
            assert_eq!(address_of(typed).as_deref(), address, "{typed}");
        }
    }

    #[test]
    fn a_link_is_found_in_a_message_but_not_in_a_record() {
        assert_eq!(find("[12:01] Ada: your turn (https://a.org/#x=1) ok?"), Some("https://a.org/#x=1)"));
        assert_eq!(find("[Site \"https://a.org/#1\"] 3 6"), None);
        assert_eq!(find("3 6 {see sower:#x}"), None);
    }
}
