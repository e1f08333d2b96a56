//! The iroh endpoint, and the thread that it runs on.

use std::net::SocketAddr;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use iroh::endpoint::{AckFrequencyConfig, QuicTransportConfig, presets};
use iroh::{Endpoint, RelayMode, RelayUrl};
use tokio::runtime::{self, Handle};
use tokio::sync::mpsc;

use super::congestion::FixedWindow;
use crate::online::OnlineError;

/// It has no version, so that another version can be told why it cannot join.
pub(super) const ALPN: &[u8] = b"microrogue";
const KEEP_ALIVE: Duration = Duration::from_secs(1);
const IDLE_TIMEOUT_MILLIS: u32 = 8_000;
/// How long the peers are given to learn that the endpoint is closing.
const CLOSE_TIMEOUT: Duration = Duration::from_millis(500);

#[derive(Clone, Debug, Default)]
pub(crate) struct NetworkOptions {
    /// `None` uses any port of every interface.
    pub bind: Option<SocketAddr>,
    /// The address of an iroh relay, or nothing.
    pub relay: String,
}

impl NetworkOptions {
    /// Whether nothing may leave the machine.
    pub fn is_loopback(&self) -> bool {
        self.bind.is_some_and(|bind| bind.ip().is_loopback())
    }

    pub(super) fn relay_url(&self) -> Result<Option<RelayUrl>, OnlineError> {
        let is_http = |url: &RelayUrl| matches!(url.scheme(), "http" | "https");
        let given = Some(self.relay.trim()).filter(|text| !text.is_empty());
        given.map(|text| text.parse().ok().filter(is_http).ok_or(OnlineError::NotARelay)).transpose()
    }
}

/// Dropping this waits for the tasks that it was given, and then closes the endpoint.
pub(super) struct EndpointThread {
    pub endpoint: Endpoint,
    pub runtime: Handle,
    /// Each task holds a clone, and the thread ends when the last is gone.
    running: Option<(mpsc::Sender<()>, JoinHandle<()>)>,
}

impl EndpointThread {
    pub fn start(bind: Option<SocketAddr>, relay: Option<RelayUrl>) -> Result<Self, OnlineError> {
        let runtime = runtime::Builder::new_current_thread().enable_all().build().map_err(describe)?;
        let relay_mode = relay.map_or(RelayMode::Disabled, |url| RelayMode::custom([url]));
        let mut builder = Endpoint::builder(presets::Minimal).alpns(vec![ALPN.into()]);
        builder = builder.relay_mode(relay_mode).transport_config(quic_config());
        if let Some(bind) = bind {
            builder = builder.clear_ip_transports().bind_addr(bind).map_err(describe)?;
        }
        let endpoint = runtime.block_on(builder.bind()).map_err(describe)?;
        let (handle, closing, (token, mut tokens)) = (runtime.handle().clone(), endpoint.clone(), mpsc::channel(1));
        let thread = std::thread::spawn(move || {
            runtime.block_on(async {
                tokens.recv().await;
                _ = tokio::time::timeout(CLOSE_TIMEOUT, closing.close()).await;
            });
        });
        Ok(Self { endpoint, runtime: handle, running: Some((token, thread)) })
    }

    pub fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        let token = self.running.as_ref().map(|(token, _)| token.clone());
        self.runtime.spawn(async move {
            task.await;
            drop(token);
        });
    }
}

impl Drop for EndpointThread {
    fn drop(&mut self) {
        _ = self.running.take().map(|(_, thread)| thread).map(JoinHandle::join);
    }
}

/// The innermost cause, such as that an address is in use.
fn describe(error: impl std::error::Error) -> OnlineError {
    let causes = std::iter::successors(Some(&error as &dyn std::error::Error), |error| error.source());
    OnlineError::Network(causes.last().map(ToString::to_string).unwrap_or_default())
}

fn quic_config() -> QuicTransportConfig {
    // An acknowledgement is a packet of its own, and by default follows every second datagram.
    let mut acks = AckFrequencyConfig::default();
    acks.ack_eliciting_threshold(10_u8.into()).reordering_threshold(0_u8.into());
    acks.max_ack_delay(Some(Duration::from_millis(150)));
    QuicTransportConfig::builder()
        .keep_alive_interval(KEEP_ALIVE)
        .max_idle_timeout(Some(iroh::endpoint::VarInt::from_u32(IDLE_TIMEOUT_MILLIS).into()))
        .max_concurrent_bidi_streams(0_u8.into())
        .max_concurrent_uni_streams(1_u8.into())
        .datagram_receive_buffer_size(Some(64_000))
        .datagram_send_buffer_size(4_000)
        .mtu_discovery_config(None)
        .congestion_controller_factory(Arc::new(FixedWindow))
        .ack_frequency_config(Some(acks))
        .build()
}
