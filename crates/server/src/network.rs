//! The address at which other devices can reach this node.

use std::net::{IpAddr, SocketAddr};

/// `None` on loopback. For a wildcard it looks at the list of interfaces, and sends nothing.
pub(crate) fn url(listening: SocketAddr) -> Option<String> {
    let address = match listening.ip() {
        address if address.is_loopback() => return None,
        wildcard if wildcard.is_unspecified() => {
            let interfaces = if_addrs::get_if_addrs().ok()?;
            let usable = interfaces.iter().filter(|it| it.is_oper_up() && !it.is_link_local());
            likeliest(usable.map(|it| (it.name.as_str(), it.ip())), wildcard)?
        }
        address => address,
    };
    Some(format!("http://{}", SocketAddr::new(address, listening.port())))
}

/// A phone at home or at school is on a private IPv4 network, and not on a bridge or a tunnel.
fn likeliest<'a>(
    interfaces: impl Iterator<Item = (&'a str, IpAddr)>,
    wildcard: IpAddr,
) -> Option<IpAddr> {
    const VIRTUAL: [&str; 11] = [
        "br-",
        "bridge",
        "docker",
        "podman",
        "tailscale",
        "tun",
        "utun",
        "veth",
        "virbr",
        "vmnet",
        "wg",
    ];
    let reachable = interfaces
        .filter(|(_, address)| !address.is_loopback() && (address.is_ipv4() || wildcard.is_ipv6()));
    let best = reachable.min_by_key(|(name, address)| {
        let is_virtual = VIRTUAL.iter().any(|prefix| name.to_lowercase().starts_with(prefix));
        let is_private = matches!(address, IpAddr::V4(address) if address.is_private());
        (is_virtual, !is_private, address.is_ipv6())
    });
    best.map(|(_, address)| address)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pick(wildcard: &str, interfaces: &[(&str, &str)]) -> Option<String> {
        let interfaces = interfaces.iter().map(|&(name, address)| (name, address.parse().unwrap()));
        likeliest(interfaces, wildcard.parse().unwrap()).map(|address| address.to_string())
    }

    #[test]
    fn the_home_network_beats_bridges_and_public_addresses() {
        let interfaces = [
            ("lo", "127.0.0.1"),
            ("wlan0", "2001:db8::7"),
            ("docker0", "172.17.0.1"),
            ("eth0", "192.0.2.9"),
            ("wlan0", "192.168.1.7"),
        ];
        assert_eq!(pick("0.0.0.0", &interfaces).unwrap(), "192.168.1.7");
        assert_eq!(pick("0.0.0.0", &interfaces[..4]).unwrap(), "192.0.2.9");
        assert_eq!(pick("0.0.0.0", &interfaces[..2]), None);
        assert_eq!(pick("::", &interfaces[..2]).unwrap(), "2001:db8::7");
    }

    #[test]
    fn a_named_address_stands_unless_it_is_loopback() {
        assert_eq!(url("[2001:db8::7]:80".parse().unwrap()).unwrap(), "http://[2001:db8::7]:80");
        assert_eq!(url("127.0.0.1:80".parse().unwrap()), None);
    }
}
