import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { api, unwrap } from "../api/client";
import type { User } from "../api/types";
import { Button } from "../components/Button";
import { Card } from "../components/Card";
import { ErrorState } from "../components/ErrorState";
import { Field } from "../components/Field";
import { Form } from "../components/Form";
import { Notice } from "../components/Notice";
import { Page } from "../components/Page";
import { NewPasswordField } from "./NewPasswordField";
import { Tokens } from "./Tokens";

export default function AccountPage({ user }: { user: User }) {
  return (
    <Page narrow title="Account" intro={`You are signed in as ${user.username}.`}>
      <PasswordChange />
      <Tokens />
    </Page>
  );
}

const BLANK = { current: "", new: "" };

function PasswordChange() {
  const [body, setBody] = useState(BLANK);
  const change = useMutation({
    mutationFn: () => unwrap(api.POST("/api/password", { body })),
    onSuccess: () => setBody(BLANK),
  });
  return (
    <Card title="Password" intro="Changing it signs you out everywhere else.">
      <Form onSubmit={change.mutate}>
        <Field
          label="Current password"
          type="password"
          autoComplete="current-password"
          required
          value={body.current}
          onChange={(event) => setBody({ ...body, current: event.target.value })}
        />
        <NewPasswordField
          label="New password"
          value={body.new}
          onChange={(password) => setBody({ ...body, new: password })}
        />
        <ErrorState error={change.error} />
        {change.isSuccess && <Notice tone="success">Your password has been changed.</Notice>}
        <div>
          <Button type="submit" busy={change.isPending}>
            Change password
          </Button>
        </div>
      </Form>
    </Card>
  );
}
