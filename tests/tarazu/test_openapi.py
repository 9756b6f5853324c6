from drf_spectacular.validation import validate_schema
from playwright.sync_api import expect

from tests.tour import routes


def test_the_schema_is_valid_and_has_every_route(client):
    schema = client.get("/api/v1/schema/").json()
    validate_schema(schema)
    names = {name for path, name, _ in routes() if path.startswith("api/")}
    assert len(schema["paths"]) == len(names - {"api-schema", "api-docs"})
    tags = schema["paths"]["/api/v1/batches/{batch_id}/tags/"]["post"]
    assert tags["requestBody"]["content"]["application/json"]["schema"]["type"] == "array"
    assert (
        schema["components"]["schemas"]["FileRequest"]["properties"]["file"]["format"] == "binary"
    )


def test_a_route_can_be_tried_from_the_page_which_asks_no_other_host(page_of, linguist, server):
    page, asked = page_of(linguist), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/api/v1/docs/")
    page.locator('[data-path="/api/v1/batches/"]').click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"results": []', timeout=30_000)
    assert all(url.startswith((server.url, "data:")) for url in asked)
