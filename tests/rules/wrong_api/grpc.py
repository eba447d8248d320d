from typing import Any

import depot_pb2_grpc
from depot_pb2 import FindRequest, Label


class Depot(depot_pb2_grpc.DepotServicer):
    def Load(self, request: Any, context: Any) -> Any:
        return Label(text=request.crate_id)  # E: wrong-api


def stream_as_a_reply(stub: depot_pb2_grpc.DepotStub) -> object:
    replies = stub.Watch(FindRequest())
    replies.cancel()
    return replies.slots  # E: wrong-api


def future_as_a_reply(stub: depot_pb2_grpc.DepotStub) -> object:
    return stub.Find.future(FindRequest()).slots  # E: wrong-api


def fields_for_a_request(stub: depot_pb2_grpc.DepotStub) -> None:
    stub.Find(crate_id="a")  # E: wrong-api
    stub.Find(timeout=1, request=FindRequest(crate_id="a"))
