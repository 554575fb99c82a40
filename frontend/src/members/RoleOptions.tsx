import { ROLES } from "../projects/roles";

export function RoleOptions() {
  return ROLES.map(({ value, label }) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
}
