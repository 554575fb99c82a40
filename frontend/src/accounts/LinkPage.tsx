import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link, useLocation } from "wouter";

import { setSession } from "../api/cache";
import { api, unwrap } from "../api/client";
import type { Api, User } from "../api/types";
import { Button } from "../components/Button";
import { ErrorState } from "../components/ErrorState";
import { Form } from "../components/Form";
import { Loading } from "../components/Loading";
import { projectPath } from "../projects/addresses";
import { roleName } from "../projects/roles";
import { Doorway } from "../shell/Doorway";
import { NewPasswordField } from "./NewPasswordField";
import { SignInForm } from "./SignInForm";
import { UsernameField } from "./UsernameField";

interface LinkPageProps {
  secret: string;
  user: User | null;
}

/** A one-time link: for the first admin, an invitation, or a new password. */
export default function LinkPage({ secret, user }: LinkPageProps) {
  const { data: link, error } = useQuery({
    queryKey: ["link", secret],
    queryFn: () => unwrap(api.GET("/api/links/{secret}", { params: { path: { secret } } })),
    staleTime: Infinity,
    gcTime: 0,
  });
  if (error) {
    return (
      <Doorway title="This link does not work">
        <p>{error.message}</p>
        <Link href="/">{user ? "Go to your projects" : "Go to sign-in"}</Link>
      </Doorway>
    );
  }
  switch (link?.kind) {
    case undefined:
      return <Loading />;
    case "setup":
      return (
        <Doorway title="Welcome to Movestep">
          <p>Create the first account. It will be the admin of this installation.</p>
          <Redemption secret={secret} asks="account" verb="Create account" />
        </Doorway>
      );
    case "reset":
      return (
        <Doorway title="Choose a new password">
          <p>
            For the account <strong dir="auto">{link.username}</strong>. Its API tokens will stop
            working.
          </p>
          <Redemption secret={secret} asks="password" verb="Set password" />
        </Doorway>
      );
    case "invitation":
      return <Invitation secret={secret} user={user} link={link} />;
  }
}

function Invitation({ secret, user, link }: LinkPageProps & { link: Api["Link"] }) {
  const [hasAccount, setHasAccount] = useState(user !== null);
  return (
    <Doorway title="You are invited">
      <p>
        Join the project <strong dir="auto">{link.project}</strong>
        {link.role && ` as ${roleName(link.role).toLowerCase()}`}.
      </p>
      {!hasAccount && <Redemption secret={secret} asks="account" verb="Create account and join" />}
      {hasAccount && !user && <SignInForm />}
      {hasAccount && user && (
        <Redemption secret={secret} asks="nothing" verb={`Join as ${user.username}`} />
      )}
      <Button variant="quiet" onClick={() => setHasAccount(!hasAccount)}>
        {hasAccount ? "Create a new account instead" : "I already have an account"}
      </Button>
    </Doorway>
  );
}

interface RedemptionProps {
  secret: string;
  asks: "account" | "password" | "nothing";
  verb: string;
}

function Redemption({ secret, asks, verb }: RedemptionProps) {
  const [, navigate] = useLocation();
  const [body, setBody] = useState<Api["RedemptionRequest"]>({});
  const redeem = useMutation({
    mutationFn: () =>
      unwrap(api.POST("/api/links/{secret}", { params: { path: { secret } }, body })),
    onSuccess: ({ project, ...session }) => {
      setSession(session);
      navigate(project === null ? "/" : projectPath(project), { replace: true });
    },
  });
  return (
    <Form onSubmit={redeem.mutate}>
      {asks === "account" && (
        <UsernameField
          autoFocus
          hint="Your answers are shown and exported under this name."
          value={body.username ?? ""}
          onChange={(username) => setBody({ ...body, username })}
        />
      )}
      {asks !== "nothing" && (
        <NewPasswordField
          label="Password"
          value={body.password ?? ""}
          onChange={(password) => setBody({ ...body, password })}
        />
      )}
      <ErrorState error={redeem.error} />
      <Button type="submit" variant="primary" busy={redeem.isPending}>
        {verb}
      </Button>
    </Form>
  );
}
