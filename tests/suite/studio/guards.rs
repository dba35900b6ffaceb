//! Whom the server answers, and where it listens.

use std::fs;
use std::net::TcpListener;

use super::Studio;
use crate::support::callboard_in;

#[test]
fn the_page_is_served_on_loopback_under_a_policy_that_allows_nothing_from_elsewhere() {
    let studio = Studio::of("arena", &[]);
    assert!(studio.host.starts_with("127.0.0.1:"));
    let page = studio.get("/", &studio.host);
    assert!(page.starts_with("HTTP/1.1 200") && page.contains("main.js"), "{page}");
    assert!(page.contains("content-security-policy: default-src 'none'; script-src 'self';"), "{page}");
    assert!(studio.get("/main.js", "localhost:8000").contains("content-type: text/javascript"));
    for path in ["/nothing", "/../Cargo.toml", "/%2e%2e/Cargo.toml", "/core"] {
        assert!(studio.get(path, &studio.host).starts_with("HTTP/1.1 404"), "{path}");
    }
}

#[test]
fn another_host_or_origin_is_turned_away() {
    let studio = Studio::of("arena", &[]);
    for host in ["other.test", "localhost.other.test", "127.0.0.1.other.test:80", ""] {
        assert!(studio.get("/", host).starts_with("HTTP/1.1 403"), "{host}");
    }
    for origin in ["http://other.test", "null", "http://127.0.0.1:1", &format!("http://{}.other.test", studio.host)] {
        assert!(studio.tab_from(origin).is_err_and(|error| error.contains("403")), "{origin}");
    }
    assert_eq!(studio.tab().state()["t"], 0.0);
}

#[test]
fn a_port_in_use_is_a_clear_error_and_leaves_no_recording() {
    let (taken, folder) = (TcpListener::bind("127.0.0.1:0").unwrap(), tempfile::tempdir().unwrap());
    let port = taken.local_addr().unwrap().port().to_string();
    let output = callboard_in(folder.path(), &["studio", "arena", "--port", &port, "--record", "play.jsonl"], "");
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    assert!(String::from_utf8_lossy(&output.stderr).contains(&format!("port {port} is in use")));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}
