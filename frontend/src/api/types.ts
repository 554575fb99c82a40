import type { components } from "./schema";

/** Every shape of the API by its OpenAPI name, such as `Api["Assignment"]`. */
export type Api = components["schemas"];

export type User = Api["User"];
export type Project = Api["Project"];
export type Role = Api["Role"];
export type Schema = Api["Schema"];
export type Layer = Api["Layer"];
export type Label = Api["Label"];
export type Job = Api["Job"];
export type Estimate = Api["Estimate"];
export type ComparedUnit = Api["ComparedUnit"];

/** What every page of a project is given. */
export interface ProjectPageProps {
  project: Project;
  user: User;
}
