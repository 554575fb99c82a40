import { csrfHeader } from "../api/client";
import { ApiError } from "../api/errors";
import { formatCount } from "../text/numbers";

export const SUFFIXES = [".txt", ".md", ".csv", ".tsv", ".jsonl", ".json"];
export const MOST_MEGABYTES = 256;
const MOST_FILES = 5000;

/** The server would refuse these too, but only after the whole upload. */
function checkSize(files: File[]): void {
  const megabytes = files.reduce((sum, file) => sum + file.size, 0) / 2 ** 20;
  if (megabytes > MOST_MEGABYTES) {
    throw new Error(
      `That is ${formatCount(Math.ceil(megabytes))} MB, and one import takes ${MOST_MEGABYTES} MB at most. Import it in parts.`,
    );
  }
  if (files.length > MOST_FILES) {
    throw new Error(
      `One import takes ${formatCount(MOST_FILES)} files at most. Import them in parts.`,
    );
  }
}

/** By XMLHttpRequest, because `fetch` does not tell how much has been sent. */
export async function upload(
  projectId: number,
  files: File[],
  onProgress: (share: number) => void,
) {
  checkSize(files);
  const form = new FormData();
  for (const file of files) form.append("files", file);
  const request = new XMLHttpRequest();
  request.open("POST", `/api/projects/${projectId}/imports`);
  request.setRequestHeader(...csrfHeader());
  request.responseType = "json";
  request.upload.onprogress = ({ loaded, total }) => onProgress(total ? loaded / total : 0);
  await new Promise((resolve) => {
    request.onloadend = resolve;
    request.send(form);
  });
  if (request.status === 0) throw ApiError.unreachable();
  if (request.status !== 201) throw ApiError.fromResponse(request.status, request.response);
}
