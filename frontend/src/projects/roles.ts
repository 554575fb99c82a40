import type { Project, Role } from "../api/types";

/** From the fewest rights to the most. */
export const ROLES: { value: Role; label: string; hint: string }[] = [
  {
    value: "annotator",
    label: "Annotator",
    hint: "An annotator answers units, and sees only their own work.",
  },
  {
    value: "reviewer",
    label: "Reviewer",
    hint: "A reviewer also sees documents and agreement, and exports.",
  },
  {
    value: "lead",
    label: "Lead",
    hint: "A lead also imports, and edits labels, members and settings.",
  },
];

function rankOf(role: Role): number {
  return ROLES.findIndex(({ value }) => value === role);
}

export function roleName(role: Role): string {
  return ROLES[rankOf(role)]?.label ?? role;
}

export function hasRole(project: Project, atLeast: Role): boolean {
  return rankOf(project.role) >= rankOf(atLeast);
}
