SwaggerUIBundle({
  dom_id: "#explorer",
  url: "openapi.yaml",
  deepLinking: true,
  filter: true,
  tryItOutEnabled: true,
  displayRequestDuration: true,
  validatorUrl: null, // it would send the document to another site
});
