import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { refreshProject } from "../api/cache";
import { useProjects } from "../api/queries";
import type { Layer } from "../api/types";
import { Button } from "../components/Button";
import { Dialog } from "../components/Dialog";
import { ErrorState } from "../components/ErrorState";
import { Field, Select } from "../components/Field";
import { Form } from "../components/Form";
import { Loaded } from "../components/Loaded";
import { Loading } from "../components/Loading";
import { Choice, type Option } from "../components/Options";
import { CodebookPreview } from "./CodebookPreview";
import { CODEBOOK_SUFFIXES, type CodebookSource, importCodebook } from "./codebooks";

const ORIGINS: Option<"file" | "project">[] = [
  { value: "file", label: "A file" },
  { value: "project", label: "Another project" },
];

interface ImportCodebookDialogProps {
  projectId: number;
  layers: Layer[];
  shown: Layer;
  onClose: () => void;
}

export function ImportCodebookDialog({
  projectId,
  layers,
  shown,
  onClose,
}: ImportCodebookDialogProps) {
  const [origin, setOrigin] = useState<"file" | "project">("file");
  const [source, setSource] = useState<CodebookSource>();
  const [layer, setLayer] = useState(shown.id);
  const preview = useMutation({
    mutationFn: (from: CodebookSource) => importCodebook(projectId, from, true),
  });
  const add = useMutation({
    mutationFn: async (from: CodebookSource) => {
      await importCodebook(projectId, from, false);
      await Promise.all(["schema", "details"].map((part) => refreshProject(projectId, part)));
    },
    onSuccess: onClose,
  });

  function choose(next?: CodebookSource) {
    setSource(next);
    add.reset();
    if (next) preview.mutate(next);
    else preview.reset();
  }

  const file = source && "file" in source ? source.file : undefined;
  const asksLayer = layers.length > 1 && !preview.data?.layers.every(({ unnamed }) => !unnamed);
  return (
    <Dialog wide title="Import a codebook" onClose={onClose}>
      <Form onSubmit={() => source && add.mutate(source)}>
        <Choice
          legend="From"
          options={ORIGINS}
          value={origin}
          onChange={(next) => {
            setOrigin(next);
            choose();
          }}
        />
        {origin === "file" ? (
          <Field
            label="File"
            hint="A spreadsheet (XLSX, CSV) with columns such as move, step and definition, JSON from Movestep, or REFI-QDA (.qdc, .qdpx) from NVivo, MAXQDA or ATLAS.ti."
            type="file"
            accept={CODEBOOK_SUFFIXES}
            onClick={(event) => {
              // Otherwise choosing the same file again, after mending it, would do nothing.
              event.currentTarget.value = "";
              choose();
            }}
            onChange={({ target }) => choose(target.files?.[0] && { file: target.files[0], layer })}
          />
        ) : (
          <OtherProject projectId={projectId} onChoose={choose} />
        )}
        {file && asksLayer && (
          <Select
            label="Into the layer"
            hint="For labels that the file puts in no layer."
            value={layer}
            onChange={({ target }) => {
              setLayer(Number(target.value));
              choose({ file, layer: Number(target.value) });
            }}
          >
            {layers.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </Select>
        )}
        {preview.isPending && <Loading />}
        {preview.data && <CodebookPreview outcome={preview.data} />}
        <ErrorState error={preview.error ?? add.error} />
        <div className="row end">
          <Button onClick={onClose}>Cancel</Button>
          <Button
            type="submit"
            variant="primary"
            disabled={!preview.data?.changes}
            busy={add.isPending}
          >
            Import
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}

function OtherProject(props: { projectId: number; onChoose: (source?: CodebookSource) => void }) {
  return (
    <Loaded query={useProjects()}>
      {(projects) => {
        const others = projects.filter(({ id }) => id !== props.projectId);
        if (others.length === 0) return <p className="muted">You are in no other project.</p>;
        return (
          <Select
            label="Project"
            hint="Its layers, labels and notes are copied. Its texts and answers are not."
            onChange={({ target: { value } }) =>
              props.onChoose(value ? { project: Number(value) } : undefined)
            }
          >
            <option value="">Choose…</option>
            {others.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </Select>
        );
      }}
    </Loaded>
  );
}
