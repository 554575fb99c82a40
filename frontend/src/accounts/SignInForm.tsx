import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { setSession } from "../api/cache";
import { api, unwrap } from "../api/client";
import { Button } from "../components/Button";
import { ErrorState } from "../components/ErrorState";
import { Field } from "../components/Field";
import { Form } from "../components/Form";
import { UsernameField } from "./UsernameField";

export function SignInForm() {
  const [username, setUsername] = useState("");
  const [password, setPassword] = useState("");
  const signIn = useMutation({
    mutationFn: () => unwrap(api.POST("/api/session", { body: { username, password } })),
    onSuccess: setSession,
  });
  return (
    <Form onSubmit={signIn.mutate}>
      <UsernameField autoFocus value={username} onChange={setUsername} />
      <Field
        label="Password"
        type="password"
        autoComplete="current-password"
        required
        value={password}
        onChange={(event) => setPassword(event.target.value)}
      />
      <ErrorState error={signIn.error} />
      <Button type="submit" variant="primary" busy={signIn.isPending}>
        Sign in
      </Button>
    </Form>
  );
}
