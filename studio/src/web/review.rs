//! The after-action review of all that has been played, as a page and as CSV.

use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use callboard_review::{POLICY, Review};

use crate::desk::Desk;

pub async fn page(State(desk): State<Desk>) -> Result<impl IntoResponse, StatusCode> {
    let headers = [
        (header::CONTENT_TYPE, "text/html; charset=utf-8".to_owned()),
        (header::CONTENT_SECURITY_POLICY, format!("{POLICY}; frame-ancestors 'none'")),
    ];
    Ok((headers, review(&desk).await?.page()))
}

pub async fn spreadsheet(State(desk): State<Desk>) -> Result<impl IntoResponse, StatusCode> {
    let headers = [
        (header::CONTENT_TYPE, "text/csv; charset=utf-8"),
        (header::CONTENT_DISPOSITION, "attachment; filename=\"review.csv\""),
    ];
    Ok((headers, review(&desk).await?.csv()))
}

async fn review(desk: &Desk) -> Result<Review, StatusCode> {
    let review = desk.ask(|session| session.timeline.drama().chronicle().map(Review::of)).await;
    review.flatten().ok_or(StatusCode::SERVICE_UNAVAILABLE)
}
