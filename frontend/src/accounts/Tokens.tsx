import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { api, unwrap } from "../api/client";
import type { Api } from "../api/types";
import { Button } from "../components/Button";
import { Card } from "../components/Card";
import { CopyField } from "../components/CopyField";
import { ErrorState } from "../components/ErrorState";
import { Field } from "../components/Field";
import { Form } from "../components/Form";
import { FormDialog } from "../components/FormDialog";
import { Loaded } from "../components/Loaded";
import { ACTIONS, Table } from "../components/Table";
import { formatMoment } from "../text/dates";

export function Tokens() {
  const [name, setName] = useState("");
  const [doomed, setDoomed] = useState<Api["Token"]>();
  const tokens = useQuery({ queryKey: ["tokens"], queryFn: () => unwrap(api.GET("/api/tokens")) });
  const create = useMutation({
    mutationFn: () => unwrap(api.POST("/api/tokens", { body: { name } })),
    onSuccess: () => {
      setName("");
      return tokens.refetch();
    },
  });

  async function revoke(token_id: number) {
    await unwrap(api.DELETE("/api/tokens/{token_id}", { params: { path: { token_id } } }));
    if (token_id === create.data?.id) create.reset();
    await tokens.refetch();
  }

  return (
    <Card
      title="API tokens"
      intro={
        <>
          A script that sends <code>Authorization: Bearer TOKEN</code> can do whatever you can. See
          the <a href="/api/openapi.json">API description (OpenAPI)</a>.
        </>
      }
    >
      <Form className="inline-form" onSubmit={create.mutate}>
        <Field
          label="What the token is for"
          required
          maxLength={100}
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
        <Button type="submit" busy={create.isPending}>
          Create token
        </Button>
      </Form>
      <ErrorState error={create.error} />
      {create.data && <CopyField label="Your new token" value={create.data.secret} />}
      <Loaded query={tokens}>
        {(rows) =>
          rows.length === 0 ? (
            <p className="muted small">You have no tokens.</p>
          ) : (
            <Table label="Tokens" columns={["For", "Created", ACTIONS]}>
              {rows.map((token) => (
                <tr key={token.id}>
                  <th scope="row">
                    <bdi>{token.name}</bdi>
                  </th>
                  <td className="muted">{formatMoment(token.created_at)}</td>
                  <td className="actions">
                    <Button compact variant="quiet" onClick={() => setDoomed(token)}>
                      Revoke
                    </Button>
                  </td>
                </tr>
              ))}
            </Table>
          )
        }
      </Loaded>
      {doomed && (
        <FormDialog
          danger
          title={`Revoke “${doomed.name}”?`}
          verb="Revoke"
          action={() => revoke(doomed.id)}
          onClose={() => setDoomed(undefined)}
        >
          <p>Scripts that use this token stop working at once.</p>
        </FormDialog>
      )}
    </Card>
  );
}
