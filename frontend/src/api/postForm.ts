import { csrfHeader } from "./client";
import { ApiError } from "./errors";

/** By XMLHttpRequest, because `fetch` does not tell how much has been sent. */
export async function postForm<Body>(
  path: string,
  form: FormData,
  onProgress: (share: number) => void,
): Promise<Body> {
  const request = new XMLHttpRequest();
  request.open("POST", path);
  request.setRequestHeader(...csrfHeader());
  request.responseType = "json";
  request.upload.onprogress = ({ loaded, total }) => onProgress(total ? loaded / total : 0);
  await new Promise((resolve) => {
    request.onloadend = resolve;
    request.send(form);
  });
  if (request.status === 0) throw ApiError.unreachable();
  if (request.status >= 300) throw ApiError.fromResponse(request.status, request.response);
  return request.response as Body;
}
