const root = document.getElementById("api");

SwaggerUIBundle({
  domNode: root,
  url: root.dataset.schema,
  validatorUrl: null, // it would ask another host
  defaultModelsExpandDepth: 0,
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = root.dataset.csrf; // "Try it out" works when signed in
    return request;
  },
});
