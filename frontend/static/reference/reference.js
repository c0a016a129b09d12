/** Starts Swagger UI. What is tried there is done as the signed-in player, or with a token. */

import { csrfToken } from "../site/js/api.js";

/** @type {any} */ (window).SwaggerUIBundle({
  dom_id: "#reference",
  url: "/api/openapi.json",
  deepLinking: true,
  tryItOutEnabled: true,
  defaultModelsExpandDepth: -1,
  validatorUrl: null, // Or it would ask another host.
  /** @param {{headers: Record<string, string>}} request */
  requestInterceptor(request) {
    if (!request.headers.Authorization) request.headers["X-CSRFToken"] = csrfToken();
    return request;
  },
});
