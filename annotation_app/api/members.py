"""A project's members and invitations."""

from django.utils import timezone
from rest_framework import serializers
from rest_framework.views import APIView

from annotation_app.access import Visit
from annotation_app.actions import links, members
from annotation_app.actions.linking import link_imported
from annotation_app.api.endpoint import Data, Shape, endpoint, id_field, url_of_link
from annotation_app.errors import Refusal
from annotation_app.models import Role, User
from annotation_app.queries.progress import annotators_of


class MemberSerializer(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()
    username = serializers.CharField(
        source="user.username", allow_null=True, help_text="Null for an imported annotator."
    )
    role = serializers.ChoiceField(
        Role.choices, allow_blank=True, help_text="Empty for imported and former members."
    )
    codes = serializers.BooleanField()
    adds_labels = serializers.BooleanField()


class MembershipSerializer(Shape):
    role = serializers.ChoiceField(Role.choices, required=False)
    codes = serializers.BooleanField(required=False, help_text="Whether they are given units.")


class MemberChangeSerializer(MembershipSerializer):
    adds_labels = serializers.BooleanField(
        required=False, help_text="Whether they may add labels while the project is `developing`."
    )


class NewMemberSerializer(MembershipSerializer):
    username = serializers.CharField(max_length=150)


class MembersView(APIView):
    @endpoint("list_members", role=Role.REVIEWER, returns=MemberSerializer, many=True)
    def get(self, visit: Visit) -> object:
        """Members, and the imported annotators and former members who have work here."""
        return annotators_of(visit.project, or_unclaimed=True)

    @endpoint(
        "add_member", role=Role.LEAD, body=NewMemberSerializer, returns=MemberSerializer, status=201
    )
    def post(self, visit: Visit, data: Data) -> object:
        """Add someone who already has a login, as an annotator unless a role is given."""
        user = User.objects.filter(username__iexact=data["username"], is_active=True).first()
        if user is None:
            raise Refusal(f"There is no user “{data['username']}”. Send an invitation link.")
        return members.add_member(
            project=visit.project,
            user=user,
            role=data.get("role", Role.ANNOTATOR),
            codes=data.get("codes", True),
        )


class MemberView(APIView):
    @endpoint(
        "change_member", role=Role.LEAD, body=MemberChangeSerializer, returns=MemberSerializer
    )
    def patch(self, visit: Visit, data: Data, member_id: int) -> object:
        """Change a member's role, whether they code, or whether they may add labels."""
        return members.change_member(project=visit.project, member_id=member_id, **data)

    @endpoint("remove_member", role=Role.LEAD)
    def delete(self, visit: Visit, member_id: int) -> None:
        """End their access at once. Their answers stay."""
        members.remove_member(project=visit.project, member_id=member_id)


class ImportedAnnotatorSerializer(Shape):
    imported = id_field()


class MemberLinkView(APIView):
    @endpoint(
        "link_imported", role=Role.LEAD, body=ImportedAnnotatorSerializer, returns=MemberSerializer
    )
    def post(self, visit: Visit, data: Data, member_id: int) -> object:
        """An imported annotator is this member: those answers become the member's own."""
        return link_imported(
            project=visit.project, imported_id=data["imported"], member_id=member_id
        )


class InvitationSerializer(Shape):
    id = serializers.IntegerField(read_only=True)
    role = serializers.ChoiceField(Role.choices)
    note = serializers.CharField(
        max_length=100, allow_blank=True, required=False, help_text="Whom it is for."
    )
    expires_at = serializers.DateTimeField(read_only=True)


class NewInvitationSerializer(InvitationSerializer):
    url = serializers.CharField(help_text="Shown only this once.")


class InvitationsView(APIView):
    @endpoint("list_invitations", role=Role.LEAD, returns=InvitationSerializer, many=True)
    def get(self, visit: Visit) -> object:
        """The invitations that can still be used."""
        return visit.project.invitations.filter(expires_at__gt=timezone.now()).order_by("id")

    @endpoint(
        "create_invitation",
        role=Role.LEAD,
        body=InvitationSerializer,
        returns=NewInvitationSerializer,
        status=201,
    )
    def post(self, visit: Visit, data: Data) -> Data:
        """A link with which one person joins, within 14 days."""
        link, secret = links.create_invitation(
            project=visit.project, by=visit.user, role=data["role"], note=data.get("note", "")
        )
        return vars(link) | {"url": url_of_link(self.request, secret)}


class InvitationView(APIView):
    @endpoint("withdraw_invitation", role=Role.LEAD)
    def delete(self, visit: Visit, invitation_id: int) -> None:
        """Withdraw an invitation."""
        links.withdraw_invitation(project=visit.project, link_id=invitation_id)
