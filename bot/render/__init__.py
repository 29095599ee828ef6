"""What players read and see: values in, text or bytes out."""
