//! Takes connections, and routes each request: to the games, to `/health` or to the page.

use std::convert::Infallible;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::{State, WebSocketUpgrade};
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, HOST, ORIGIN, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderMap, HeaderValue, Request, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Json, Router};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use serde_json::{Value, json};
use sower_remote::{LONGEST_SILENCE, MAX_REQUEST_BYTES, Refusal, SOCKET_PATH};
use tokio::net::{TcpListener, TcpStream};
use tower_http::services::ServeDir;
use tower_http::set_header::SetResponseHeaderLayer;

use crate::gate::{Gate, Pass};
use crate::guest;
use crate::hall::Hall;

const MAX_HEADER_BYTES: usize = 16 << 10;
/// A download of the page may be slow, but must not hold its connection for ever. A WebSocket is not bound by this.
const LONGEST_CONNECTION: Duration = Duration::from_secs(10 * 60);
/// The usual size would be most of the server's memory.
const SOCKET_BUFFER_BYTES: usize = 256;
const NO_PAGE: &str = "This is a Sower server with no web page. Start it with packaging/serve, or give it --page.\n";

type Parts = (Arc<Gate>, Arc<Hall>);

pub(crate) async fn serve(
    listener: TcpListener,
    gate: Arc<Gate>,
    hall: Arc<Hall>,
    page: Option<PathBuf>,
) -> Infallible {
    let routes = routes(page).with_state((Arc::clone(&gate), hall));
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => match gate.admit(peer.ip()) {
                Ok(pass) => drop(tokio::spawn(serve_connection(stream, pass, routes.clone()))),
                Err(refusal) => turn_away(stream, refusal),
            },
            Err(cause) => {
                log::warn!("cannot take a connection: {cause}");
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
        }
    }
}

fn routes(page: Option<PathBuf>) -> Router<Parts> {
    let routes = Router::new().route("/health", get(health)).route(&format!("/{SOCKET_PATH}"), get(upgrade));
    let routes = match page {
        Some(folder) => routes.fallback_service(ServeDir::new(folder).precompressed_gzip()),
        None => routes.fallback((StatusCode::NOT_FOUND, NO_PAGE)),
    };
    [
        (CACHE_CONTROL, "no-cache"),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (CONTENT_SECURITY_POLICY, "frame-ancestors 'self'"),
    ]
    .into_iter()
    .map(|(name, value)| SetResponseHeaderLayer::overriding(name, HeaderValue::from_static(value)))
    .fold(routes, Router::layer)
}

/// `axum::serve` would let a client hold a connection by never finishing its headers.
async fn serve_connection(stream: TcpStream, pass: Pass, routes: Router) {
    let _ = stream.set_nodelay(true);
    let (pass, routes) = (Arc::new(pass), TowerToHyperService::new(routes));
    let service = service_fn(move |mut request: Request<_>| {
        request.extensions_mut().insert(Arc::clone(&pass));
        routes.call(request)
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(LONGEST_SILENCE).max_buf_size(MAX_HEADER_BYTES);
    let connection = http.serve_connection(TokioIo::new(stream), service).with_upgrades();
    let _ = tokio::time::timeout(LONGEST_CONNECTION, connection).await;
}

/// It waits for nothing, since this connection is already one too many.
fn turn_away(stream: TcpStream, refusal: Refusal) {
    let status = if refusal == Refusal::Full { StatusCode::SERVICE_UNAVAILABLE } else { StatusCode::TOO_MANY_REQUESTS };
    let cause = refusal.to_string();
    let response = format!("HTTP/1.1 {status}\r\nconnection: close\r\ncontent-length: {}\r\n\r\n{cause}", cause.len());
    let _ = stream.into_std().and_then(|mut stream| stream.write(response.as_bytes()));
}

async fn health(State((gate, hall)): State<Parts>) -> Json<Value> {
    let version = env!("CARGO_PKG_VERSION");
    Json(
        json!({ "server": "sower", "version": version, "games": hall.games_in_use(), "connections": gate.connections() }),
    )
}

async fn upgrade(
    State((_, hall)): State<Parts>,
    Extension(pass): Extension<Arc<Pass>>,
    headers: HeaderMap,
    socket: WebSocketUpgrade,
) -> Response {
    if !is_from_own_page(&headers) {
        return (StatusCode::FORBIDDEN, "Origin does not match Host. A proxy must pass Host on.\n").into_response();
    }
    let pass = pass.of_client(&headers);
    let socket = socket.max_message_size(MAX_REQUEST_BYTES).max_frame_size(MAX_REQUEST_BYTES);
    socket.read_buffer_size(SOCKET_BUFFER_BYTES).on_upgrade(|socket| guest::serve(socket, pass, hall))
}

/// Every browser sends an origin. A program that sends none could as well send any.
fn is_from_own_page(headers: &HeaderMap) -> bool {
    let text = |name| headers.get(name).map(|value: &HeaderValue| value.to_str().unwrap_or_default());
    text(ORIGIN).is_none_or(|origin| {
        origin.split_once("://").zip(text(HOST)).is_some_and(|((_, own), host)| own.eq_ignore_ascii_case(host))
    })
}
