//! The address at which a proxy or a forwarded port offers the server.

use url::Url;

use crate::diagnostic::{Words, words};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicUrl {
    pub hostname: String,
    /// As a browser writes it in `Origin`.
    pub origin: String,
    /// With no slash at its end.
    pub whole: String,
}

impl PublicUrl {
    pub fn parse(text: &str) -> Result<Self, Words> {
        let read = || {
            let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?;
            let hostname = url.host_str().filter(|host| !host.contains('*') && !url.authority().contains('@'))?;
            let origin = url.origin().ascii_serialization();
            let whole = format!("{origin}{}", url.path().trim_end_matches('/'));
            Some(Self { hostname: hostname.to_owned(), origin, whole })
        };
        read().ok_or_else(|| {
            words!(
                "--public-url takes the address that the browser opens, such as https://class.example.org, and not {text:?}",
                "--public-url lleva la dirección que abre el navegador, como https://aula.example.org, y no {text:?}"
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_written_as_a_browser_would() {
        let read = |text| PublicUrl::parse(text).map(|url| [url.origin, url.whole]).ok();
        assert_eq!(read("HTTPS://Aula.test:443/?x=1").unwrap(), ["https://aula.test"; 2]);
        assert_eq!(read("http://aula.test:443/a/b/").unwrap(), ["http://aula.test:443", "http://aula.test:443/a/b"]);
        for bad in ["", "aula.test", "ftp://aula.test", "https://", "https://*.test", "https://a@b.test", "http://a:x"]
        {
            assert_eq!(read(bad), None, "{bad}");
        }
    }
}
