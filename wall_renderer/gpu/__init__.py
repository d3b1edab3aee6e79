"""The thin shell around OpenGL 3.3 core: contexts, shader programs, buffers and textures."""
