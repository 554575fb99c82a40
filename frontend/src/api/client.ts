import createClient from "openapi-fetch";

import { ApiError } from "./errors";
import type { paths } from "./schema";

/** Read for each request, since signing in changes the token. */
export function csrfHeader(): [name: string, value: string] {
  return ["X-CSRFToken", /(?:^|; )movestep_csrf=([^;]*)/.exec(document.cookie)?.[1] ?? ""];
}

export const api = createClient<paths>();
api.use({
  onRequest({ request }) {
    request.headers.set(...csrfHeader());
  },
});

/** The body of a call to `api`. Anything else is thrown as an `ApiError`. */
export async function unwrap<Body>(
  call: Promise<{ data?: Body; error?: unknown; response: Response }>,
): Promise<Body> {
  const { data, error, response } = await call.catch(() => {
    throw ApiError.unreachable();
  });
  if (!response.ok) throw ApiError.fromResponse(response.status, error);
  return data as Body;
}

/** The `params` of a call under /api/projects/{project_id}, with any further ids of its path. */
export function inProject<Ids extends object = object>(projectId: number, ids?: Ids) {
  return { params: { path: { project_id: projectId, ...(ids as Ids) } } };
}
