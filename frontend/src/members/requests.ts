import { refreshProject } from "../api/cache";
import { api, inProject, unwrap } from "../api/client";
import type { Api } from "../api/types";

const MEMBERS = "/api/projects/{project_id}/members";
const MEMBER = `${MEMBERS}/{member_id}` as const;

export function memberRequests(projectId: number) {
  const project = inProject(projectId);
  const member = (id: number) => inProject(projectId, { member_id: id });
  // A change may be to the viewer's own role, on which every page depends.
  const refresh = () => refreshProject(projectId);
  return {
    list: () => unwrap(api.GET(MEMBERS, project)),
    add: (body: Api["NewMemberRequest"]) =>
      unwrap(api.POST(MEMBERS, { ...project, body })).then(refresh),
    change: (id: number, body: Api["PatchedMemberChangeRequest"]) =>
      unwrap(api.PATCH(MEMBER, { ...member(id), body })).then(refresh),
    link: (id: number, imported: number) =>
      unwrap(api.POST(`${MEMBER}/link`, { ...member(id), body: { imported } })).then(refresh),
    remove: (id: number) => unwrap(api.DELETE(MEMBER, member(id))).then(refresh),
  };
}
