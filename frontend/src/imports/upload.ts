import { api, inProject, unwrap } from "../api/client";
import { postForm } from "../api/postForm";
import { formatCount } from "../text/numbers";
import type { ChosenFile } from "./chosenFiles";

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
      `One import takes ${formatCount(MOST_FILES)} files at most. Put them in a zip file.`,
    );
  }
}

/** Of what else a folder holds, such as videos, the server needs only the name. */
async function contentsOf(projectId: number, chosen: ChosenFile[]): Promise<File[]> {
  if (chosen.every(({ path }) => !path)) return chosen.map(({ file }) => file);
  const { suffixes } = await unwrap(
    api.GET("/api/projects/{project_id}/imports/file-types", inProject(projectId)),
  );
  return chosen.map(({ file, path }) =>
    !path || suffixes.some((suffix) => path.toLowerCase().endsWith(suffix))
      ? file
      : new File([], file.name),
  );
}

export async function upload(
  projectId: number,
  chosen: ChosenFile[],
  onProgress: (share: number) => void,
) {
  if (chosen.length === 0) throw new Error("There are no files in that.");
  const files = await contentsOf(projectId, chosen);
  checkSize(files);
  const form = new FormData();
  for (const file of files) form.append("files", file);
  form.append("paths", chosen.map(({ path }) => path.replace(/[\r\n]/g, " ")).join("\n"));
  await postForm(`/api/projects/${projectId}/imports`, form, onProgress);
}
