//! Reads the head of an HTTP request, and decides whether to let it in.

use std::io::Read;
use std::net::{IpAddr, TcpStream};
use std::time::{Duration, Instant};

use super::PublicUrl;

/// Browsers send a few hundred bytes, and the cookies of whatever else was served from `localhost`.
const MAX_HEAD_BYTES: usize = 32 << 10;
const MAX_HEADERS: usize = 100;
/// A connection that hasn't sent a whole head by then is dropped.
const HEAD_TIME: Duration = Duration::from_secs(5);

/// Why a request gets nothing. It displays as the status of the response.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("400 Bad Request")]
    Malformed,
    #[error("403 Forbidden")]
    Foreign,
    #[error("404 Not Found")]
    NotFound,
    #[error("405 Method Not Allowed")]
    NotGet,
    #[error("431 Request Header Fields Too Large")]
    TooLarge,
}

pub struct Request {
    pub is_head: bool,
    /// Without the query, and still percent-encoded.
    pub path: String,
    headers: Vec<(String, String)>,
}

impl Request {
    /// `None` if the peer left, or took too long.
    pub fn read(mut stream: &TcpStream) -> Option<Result<Self, Refusal>> {
        let (deadline, mut head, mut filled) = (Instant::now() + HEAD_TIME, vec![0; MAX_HEAD_BYTES], 0);
        while filled < MAX_HEAD_BYTES {
            stream.set_read_timeout(Some(deadline.checked_duration_since(Instant::now())?)).ok()?;
            filled += stream.read(&mut head[filled..]).ok().filter(|&count| count > 0)?;
            if let Some(request) = Self::parse(&head[..filled]).transpose() {
                return Some(request);
            }
        }
        Some(Err(Refusal::TooLarge))
    }

    /// `None` while the head is incomplete.
    fn parse(head: &[u8]) -> Result<Option<Self>, Refusal> {
        let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
        let mut request = httparse::Request::new(&mut headers);
        match request.parse(head) {
            Ok(httparse::Status::Complete(_)) => {}
            Ok(httparse::Status::Partial) => return Ok(None),
            Err(httparse::Error::TooManyHeaders) => return Err(Refusal::TooLarge),
            Err(_) => return Err(Refusal::Malformed),
        }
        if !matches!(request.method, Some("GET" | "HEAD")) {
            return Err(Refusal::NotGet);
        }
        let path = request.path.and_then(|target| target.split('?').next()).unwrap_or_default().to_owned();
        let headers = (request.headers.iter())
            .map(|header| (header.name.to_ascii_lowercase(), String::from_utf8_lossy(header.value).into_owned()));
        Ok(Some(Self { is_head: request.method == Some("HEAD"), path, headers: headers.collect() }))
    }

    /// Each value of the header with this lower-case name.
    pub fn header(&self, name: &'static str) -> impl Iterator<Item = &str> {
        self.headers.iter().filter(move |header| header.0 == name).map(|header| header.1.as_str())
    }

    /// Lets in only what is addressed to this server, and doesn't come from another site's page.
    ///
    /// `Host` stops a site that points its own name at this machine, and `Origin` one that uses our address.
    /// `name` is what the user asked to listen on, and `reached` the address that the connection came to.
    /// A proxy may pass its public name on as the `Host`, or put ours in its stead.
    pub fn admit(&self, name: &str, reached: IpAddr, public: Option<&PublicUrl>) -> Result<(), Refusal> {
        let [host] = self.header("host").collect::<Vec<_>>()[..] else { return Err(Refusal::Foreign) };
        // The port is not compared: a tunnel or a container may have changed it.
        let has_port = |(_, port): &(&str, &str)| port.parse::<u16>().is_ok();
        let hostname = host.rsplit_once(':').filter(has_port).map_or(host, |(hostname, _)| hostname);
        let address = hostname.trim_start_matches('[').trim_end_matches(']').parse::<IpAddr>();
        let is_ours = address.is_ok_and(|address| address.is_loopback() || address == reached.to_canonical())
            || hostname.eq_ignore_ascii_case("localhost")
            || hostname.eq_ignore_ascii_case(name);
        let is_public = public.is_some_and(|public| hostname.eq_ignore_ascii_case(&public.hostname));
        let is_own_page = |origin: &str| {
            (is_ours && origin.eq_ignore_ascii_case(&format!("http://{host}")))
                || public.is_some_and(|public| origin.eq_ignore_ascii_case(&public.origin))
        };
        if (is_ours || is_public) && self.header("origin").all(is_own_page) { Ok(()) } else { Err(Refusal::Foreign) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn admits(headers: &str) -> bool {
        let request = Request::parse(format!("GET / HTTP/1.1\r\n{headers}\r\n\r\n").as_bytes()).unwrap().unwrap();
        request.admit("aula.test", [192, 0, 2, 7].into(), PublicUrl::parse("https://public.test").ok().as_ref()).is_ok()
    }

    #[test]
    fn the_host_must_be_this_server() {
        for ours in ["localhost", "LOCALHOST:4200", "127.0.0.1:80", "[::1]:4200", "[::1]", "192.0.2.7:1", "aula.test:9"]
        {
            assert!(admits(&format!("Host: {ours}")), "{ours}");
        }
        for other in ["", "other.test", "localhost.other.test", "127.0.0.1.other.test:80", "192.0.2.8", "localhost:1@a"]
        {
            assert!(!admits(&format!("Host: {other}")), "{other}");
        }
        assert!(!admits("Accept: */*"));
        assert!(!admits("Host: localhost\r\nHost: other.test"));
    }

    #[test]
    fn the_public_address_is_let_in_with_its_own_scheme_and_port() {
        for host in ["public.test", "localhost:4200"] {
            assert!(admits(&format!("Host: {host}\r\nOrigin: https://public.test")), "{host}");
            for other in ["http://public.test", "https://public.test:8", "https://a.public.test"] {
                assert!(!admits(&format!("Host: {host}\r\nOrigin: {other}")), "{host} {other}");
            }
        }
        assert!(!admits("Host: a.public.test"));
    }

    #[test]
    fn the_origin_must_be_the_page_itself() {
        assert!(admits("Host: localhost:4200\r\nOrigin: http://localhost:4200"));
        for other in ["null", "http://localhost:3000", "http://other.test:4200", "http://localhost:4200.other.test"] {
            assert!(!admits(&format!("Host: localhost:4200\r\nOrigin: {other}")), "{other}");
        }
    }
}
