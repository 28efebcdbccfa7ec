//! Listens, and gives each connection a thread of its own.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use super::routes::Routes;
use crate::diagnostic::{Words, words};

const DEFAULT_HOST: &str = "127.0.0.1";
const DEFAULT_PORT: u16 = 4200;
/// A browser opens six at once, so a whole class can load the page together.
const MAX_CONNECTIONS: usize = 256;
/// A peer that takes nothing for this long is dropped.
const WRITE_TIME: Duration = Duration::from_secs(20);

/// A bound socket.
pub struct Listener {
    socket: TcpListener,
    /// As the user wrote it.
    pub host: String,
    pub address: SocketAddr,
}

impl Listener {
    /// A port that was asked for must be free. With none, the usual one is tried, and then any.
    pub fn bind(host: Option<&str>, port: Option<u16>) -> Result<Self, Words> {
        let host = host.unwrap_or(DEFAULT_HOST);
        let bind = |port| -> io::Result<Self> {
            let mut addresses: Vec<SocketAddr> = (host.trim_matches(['[', ']']), port).to_socket_addrs()?.collect();
            // Only the first address of a name counts, or a busy port would go unnoticed.
            addresses.sort_by_key(SocketAddr::is_ipv6);
            let socket = TcpListener::bind(&addresses[..addresses.len().min(1)])?;
            Ok(Self { address: socket.local_addr()?, socket, host: host.to_owned() })
        };
        let bound = port.map_or_else(|| bind(DEFAULT_PORT).or_else(|_| bind(0)), bind);
        bound.map_err(|error| match (error.kind(), port) {
            (ErrorKind::AddrInUse, Some(port)) => words!(
                "Port {port} is busy. Choose another, or use --port 0 to take a free one",
                "El puerto {port} está ocupado. Elegí otro, o usá --port 0 para tomar uno libre"
            ),
            (ErrorKind::PermissionDenied, Some(port)) => words!(
                "The system doesn't allow port {port}. Choose one above 1023",
                "El sistema no permite usar el puerto {port}. Elegí uno mayor que 1023"
            ),
            _ => words!(
                "Can't listen on {host:?}: it must be a name or an address of this computer",
                "No se puede escuchar en {host:?}: tiene que ser un nombre o una dirección de esta computadora"
            ),
        })
    }

    /// What a browser on this computer opens, without a path.
    pub fn url(&self) -> String {
        let address: IpAddr = match self.address.ip() {
            IpAddr::V4(any) if any.is_unspecified() => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(any) if any.is_unspecified() => Ipv6Addr::LOCALHOST.into(),
            address => address,
        };
        format!("http://{}", SocketAddr::new(address, self.address.port()))
    }

    /// Serves until the process ends.
    pub fn serve(self, routes: Arc<Routes>) -> io::Result<()> {
        // Each connection holds a clone, so the count of clones is the count of connections.
        let tickets = Arc::new(());
        let accept = move || {
            for stream in self.socket.incoming() {
                match stream {
                    Ok(stream) if Arc::strong_count(&tickets) <= MAX_CONNECTIONS => {
                        attend(stream, Arc::clone(&routes), Arc::clone(&tickets));
                    }
                    Ok(_) => {}
                    // Out of file handles, most likely: trying again at once would only spin.
                    Err(_) => thread::sleep(Duration::from_millis(100)),
                }
            }
        };
        thread::Builder::new().name("web".into()).spawn(accept).map(drop)
    }
}

fn attend(stream: TcpStream, routes: Arc<Routes>, ticket: Arc<()>) {
    // Whatever fails here ends this one connection, and the page makes another.
    let _ = thread::Builder::new().name("web connection".into()).spawn(move || -> io::Result<()> {
        let _ticket = ticket;
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(WRITE_TIME))?;
        routes.answer(stream)
    });
}
