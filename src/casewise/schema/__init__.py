"""Messages, oneofs and enums, read from files and never by importing them."""
