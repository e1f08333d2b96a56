//! Lists the games on the local network, by multicast DNS. A listing holds no secret.

use std::collections::BTreeMap;
use std::net::SocketAddr;

use bevy::prelude::Resource;
use iroh::EndpointAddr;
use mdns_sd::{Receiver, ServiceDaemon, ServiceEvent, ServiceInfo};

use super::GameCode;
use crate::online::PlayerName;

const SERVICE: &str = "_microrogue._udp.local.";
const MAX_FOUND: usize = 5;

/// Stops its thread and closes its sockets when it is dropped.
struct MdnsDaemon(ServiceDaemon);

impl Drop for MdnsDaemon {
    fn drop(&mut self) {
        _ = self.0.shutdown();
    }
}

/// The game is listed for as long as this lives.
pub(in crate::online) struct Announcement {
    daemon: MdnsDaemon,
    service_name: String,
}

impl Announcement {
    /// `None` on a machine that cannot multicast, whose game can still be joined by its code.
    pub fn new(address: &EndpointAddr, name: &PlayerName) -> Option<Self> {
        let sockets: Vec<_> = address.ip_addrs().filter(|socket| socket.is_ipv4()).collect();
        let ips: Vec<_> = sockets.iter().map(|socket| socket.ip()).collect();
        let instance = address.id.fmt_short().to_string();
        let properties = [("id", address.id.to_string()), ("name", name.to_string())];
        let (machine, port) = (format!("{instance}.local."), sockets.first()?.port());
        let service = ServiceInfo::new(SERVICE, &instance, &machine, &ips[..], port, &properties[..]).ok()?;
        let (daemon, service_name) = (MdnsDaemon(ServiceDaemon::new().ok()?), service.get_fullname().into());
        daemon.0.register(service).ok().map(|()| Self { daemon, service_name })
    }
}

impl Drop for Announcement {
    fn drop(&mut self) {
        _ = self.daemon.0.unregister(&self.service_name);
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FoundGame {
    pub host: PlayerName,
    pub code: GameCode,
}

#[derive(Resource, Default)]
pub(crate) struct GameBrowser {
    search: Option<(MdnsDaemon, Receiver<ServiceEvent>)>,
    /// By the name of the service.
    found: BTreeMap<String, FoundGame>,
}

impl GameBrowser {
    /// Begins to search. On a machine that cannot multicast, nothing is found.
    pub fn start() -> Self {
        let search = ServiceDaemon::new().map(MdnsDaemon).and_then(|daemon| {
            let events = daemon.0.browse(SERVICE)?;
            Ok((daemon, events))
        });
        Self { search: search.ok(), found: BTreeMap::new() }
    }

    pub fn poll(&mut self) {
        let events: Vec<_> = self.search.iter().flat_map(|(_, events)| events.try_iter()).collect();
        events.into_iter().for_each(|event| self.handle_event(event));
    }

    fn handle_event(&mut self, event: ServiceEvent) {
        match event {
            ServiceEvent::ServiceResolved(service) if self.found.len() < MAX_FOUND => {
                let property = |key| service.get_property_val_str(key).unwrap_or_default();
                let Ok(id) = property("id").parse() else { return };
                let sockets = service.addresses.iter().map(|ip| SocketAddr::new(ip.to_ip_addr(), service.port));
                let code =
                    GameCode { address: sockets.fold(EndpointAddr::new(id), EndpointAddr::with_ip_addr), secret: None };
                self.found
                    .insert(service.fullname.clone(), FoundGame { host: property("name").to_owned().into(), code });
            }
            ServiceEvent::ServiceRemoved(_, name) => _ = self.found.remove(&name),
            _ => {}
        }
    }

    pub fn found(&self) -> impl Iterator<Item = &FoundGame> {
        self.found.values()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listing(instance: &str, id: &str) -> ServiceEvent {
        let properties = [("id", id), ("name", "Ada\u{202e}\n")];
        let service = ServiceInfo::new(SERVICE, instance, "a.local.", "127.0.0.1", 4000, &properties[..]).unwrap();
        ServiceEvent::ServiceResolved(Box::new(service.as_resolved_service()))
    }

    #[test]
    fn games_come_and_go_in_a_list_of_limited_length() {
        let (mut browser, id) = (GameBrowser::default(), iroh::SecretKey::from_bytes(&[7; 32]).public());
        [listing("a", &id.to_string()), listing("b", "no key")]
            .into_iter()
            .for_each(|event| browser.handle_event(event));
        let address = EndpointAddr::new(id).with_ip_addr(([127, 0, 0, 1], 4000).into());
        let expected = FoundGame { host: "Ada".to_owned().into(), code: GameCode { address, secret: None } };
        assert_eq!(Vec::from_iter(browser.found()), [&expected]);
        browser.handle_event(ServiceEvent::ServiceRemoved(SERVICE.into(), format!("a.{SERVICE}")));
        assert_eq!(browser.found().count(), 0);
        (0..99).for_each(|number| browser.handle_event(listing(&number.to_string(), &id.to_string())));
        assert_eq!(browser.found().count(), MAX_FOUND);
    }
}
