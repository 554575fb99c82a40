/** The address of a project's page; of its overview if none is named. */
export function projectPath(projectId: number, page = ""): string {
  return page ? `/projects/${projectId}/${page}` : `/projects/${projectId}`;
}
