import "../corpus/picker.css";
import "./discussion.css";

import { useSearch } from "wouter";

import { useSchema } from "../api/queries";
import type { ProjectPageProps } from "../api/types";
import { idIn } from "../comparing/address";
import { Loaded } from "../components/Loaded";
import { LabelDiscussion } from "./LabelDiscussion";
import { Topics } from "./Topics";

export default function DiscussionPage({ project }: ProjectPageProps) {
  const id = idIn(useSearch(), "label");
  return (
    <Loaded query={useSchema(project.id)}>
      {(schema) =>
        id ? (
          <LabelDiscussion key={id} {...{ project, schema, id }} />
        ) : (
          <Topics {...{ project, schema }} />
        )
      }
    </Loaded>
  );
}
